"""What scripts/build-plugins, check-plugins, test-plugins, package and unity-meta share."""
