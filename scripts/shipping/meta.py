"""Unity's .meta files."""

from pathlib import Path

from .importer import plugin_settings
from .platforms import SHIPPED, Platform

SCRIPT_SETTINGS = "  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n"
IMPORTERS = {
    ".cs": "MonoImporter",
    ".asmdef": "AssemblyDefinitionImporter",
    ".md": "TextScriptImporter",
    ".txt": "TextScriptImporter",
    ".json": "TextScriptImporter",
}


def meta_of(asset: Path) -> Path:
    return asset.with_name(asset.name + ".meta")


def platform_of(asset: Path) -> Platform | None:
    return next((platform for platform in SHIPPED if asset.parts[-2:] == platform.path.parts[-2:]), None)


def new_meta(asset: Path, guid: str) -> str:
    importer = "DefaultImporter" if asset.is_dir() else IMPORTERS.get(asset.suffix, "DefaultImporter")
    settings = SCRIPT_SETTINGS if importer == "MonoImporter" else ""
    if asset.name == "package.json":
        importer = "PackageManifestImporter"
    elif platform := platform_of(asset):
        importer, settings = "PluginImporter", plugin_settings(platform)
    return (
        f"fileFormatVersion: 2\nguid: {guid}\n"
        + ("folderAsset: yes\n" if asset.is_dir() else "")
        + f"{importer}:\n  externalObjects: {{}}\n{settings}"
        + "  userData:\n  assetBundleName:\n  assetBundleVariant:\n"
    )
