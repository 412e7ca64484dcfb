using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using NUnit.Framework;
using UnityEngine;

namespace AreaTriggers.Tests
{
    /// <summary>
    /// Holds the package against each release's lists in tests/compatibility. It leaves today's lists beside its own assembly,
    /// for the next release to copy.
    /// </summary>
    public sealed class CompatibilityTests
    {
        private static readonly string Repo = Environment.GetEnvironmentVariable("AREA_TRIGGERS_REPO") ?? ".";
        private static readonly string Package = Path.Combine(Repo, "unity-package");
        private static readonly string Releases = Path.Combine(Repo, "tests", "compatibility");

        [Test]
        public void Every_released_member_saved_field_and_asset_is_unchanged() =>
            Assert.That(Lost("csharp-api.txt", ApiListing.Of(typeof(World).Assembly).Concat(Identities())), Is.Empty);

        /// <summary>A .unitypackage replaces files by GUID. An inner file may go, but may not get another one.</summary>
        [Test]
        public void Every_released_file_that_remains_has_its_guid()
        {
            IEnumerable<string> lines = Assets().Select(asset => $"{GuidOf(asset)} {Path.GetRelativePath(Package, asset)}");
            Assert.That(
                Lost("guids.txt", lines).Where(line => File.Exists(Path.Combine(Package, line.Split(' ', 2)[1] + ".meta"))),
                Is.Empty);
        }

        /// <summary>What a game's files refer to: the package, its components, assembly definitions and plugins.</summary>
        private static IEnumerable<string> Identities()
        {
            var components = typeof(World).Assembly.GetExportedTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)))
                .Select(type => type.Name + ".cs").ToHashSet();
            yield return $"package {Find(Path.Combine(Package, "package.json"), "\"name\": \"(.*)\"")}";
            foreach (string asset in Assets().Where(asset => !asset.Contains("Samples~")))
            {
                if (Path.GetExtension(asset) == ".asmdef")
                {
                    yield return $"assembly {Find(asset, "\"name\": \"(.*)\"")} {GuidOf(asset)}";
                }
                else if (components.Contains(Path.GetFileName(asset)) || Regex.IsMatch(asset, @"\.(a|dll|dylib|so)$"))
                {
                    yield return $"asset {Path.GetFileName(asset)} {GuidOf(asset)}";
                }
            }
        }

        private static IEnumerable<string> Assets() =>
            Directory.GetFiles(Package, "*.meta", SearchOption.AllDirectories).Select(meta => meta[..^".meta".Length]);

        private static string GuidOf(string asset) => Find(asset + ".meta", @"guid: (\w+)");

        private static string Find(string file, string pattern) => Regex.Match(File.ReadAllText(file), pattern).Result("$1");

        /// <summary>The lines of any release's list that today's lacks.</summary>
        private static List<string> Lost(string list, IEnumerable<string> lines)
        {
            string[] today = lines.OrderBy(line => line, StringComparer.Ordinal).ToArray();
            File.WriteAllLines(Path.Combine(Path.GetDirectoryName(typeof(CompatibilityTests).Assembly.Location), list), today);

            string[] released = Directory.GetFiles(Releases, list, SearchOption.AllDirectories)
                .SelectMany(File.ReadAllLines).ToArray();
            Assert.That(released, Is.Not.Empty, $"No release has a {list}.");
            return released.Except(today).ToList();
        }
    }
}
