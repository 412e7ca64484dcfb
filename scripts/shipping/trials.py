"""Installs the product in each way that a user can, outside the checkout, and runs the river there."""

import re
import shutil
import tarfile
from functools import cache
from pathlib import Path

from .compile import WORK, cargo
from .platforms import LINUX, SHIPPED
from .project import PACKAGE, ROOT
from .tools import Word, empty_folder, require, run

TRIALS = WORK / "trials"


def require_river(output: str) -> None:
    events = re.findall(r"the swimmer (\w+) the river", output)
    require(events == ["enters", "leaves"] * 2 and "2 visits" in output, f"the river printed:\n{output}")


@cache
def release_files() -> Path:
    folder = empty_folder(TRIALS / "release")
    run(ROOT / "scripts/package", folder)
    return folder


def unpack(pattern: str, name: str) -> Path:
    """Returns the archive's one folder."""
    (archive,) = release_files().glob(pattern)
    folder = empty_folder(TRIALS / name)
    shutil.unpack_archive(archive, folder)
    (content,) = folder.iterdir()
    return content


@cache
def git_url() -> str:
    """A repository of what `git add --all` would commit, so that plugins can be tried before they are committed."""
    repository = empty_folder(TRIALS / "area-triggers.git")
    run("git", "init", "--bare", repository)
    git: list[Word] = ["git", "-c", "user.name=trial", "-c", "user.email=trial@localhost", "-c", "commit.gpgSign=false"]
    git += [f"--git-dir={repository}", f"--work-tree={ROOT}"]
    run(*git, "add", "--all", cwd=ROOT)
    run(*git, "commit", "--message=Trial", cwd=ROOT)
    return repository.as_uri()


def play_package(package: Path) -> None:
    """Compiles the package's own sources and samples against the test double, and plays them on its own Linux plugin."""
    run(ROOT / "scripts/unity-meta", "--check", package)
    for platform in SHIPPED:
        copy = package / platform.path.relative_to(PACKAGE)
        require(copy.is_file() and copy.read_bytes() == platform.path.read_bytes(), f"{copy} is missing or was altered")
    # An archive keeps its files' dates, so the compiler could take them for those of an earlier trial.
    for source in package.rglob("*.cs"):
        source.touch()
    script = """
        source scripts/unity-tools &&
            "$DOTNET" build --verbosity quiet --disable-build-servers -p:UnityTarget=Standalone -p:PackageDir="$1/" \
                tests/unity/projects/Player/Player.csproj &&
            LD_LIBRARY_PATH=$2 "$MONO" "$UNITY_BUILD_DIR/Standalone/AreaTriggers.Player.dll"
    """
    plugins = package / LINUX.path.parent.relative_to(PACKAGE)
    output = run("bash", "-c", script, "play", package, plugins, env={"UNITY_BUILD_DIR": TRIALS / "unity"}, cwd=ROOT)
    require(": ok" in output, f"the player printed:\n{output}")


def play_tgz() -> None:
    play_package(unpack("*.tgz", "tgz"))


def play_git_clone() -> None:
    clone = empty_folder(TRIALS / "clone")
    # As Git for Windows does by default.
    run("git", "-c", "core.autocrlf=true", "clone", git_url(), clone)
    play_package(clone / PACKAGE.name)


def files_of(folder: Path) -> dict[str, bytes]:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def compare_assets() -> None:
    """The .unitypackage and the zip must give the same folder, with all of the package's code and plugins."""
    folder = unpack("*-assets.zip", "assets")
    run(ROOT / "scripts/unity-meta", "--check", folder)
    zipped = files_of(folder)
    for part in ("Runtime", "Editor", "Plugins", "Samples~"):
        require(files_of(folder / part.rstrip("~")) == files_of(PACKAGE / part), f"the zip's {part} differs from the package's")

    (archive,) = release_files().glob("*.unitypackage")
    entries = empty_folder(TRIALS / "unitypackage")
    with tarfile.open(archive) as tar:
        tar.extractall(entries)
    imported = {}
    for entry in entries.iterdir():
        require(f"guid: {entry.name}\n" in (entry / "asset.meta").read_text(), f"{entry} is not named for its GUID")
        for asset in entry.glob("asset*"):
            imported[(entry / "pathname").read_text() + asset.suffix] = asset.read_bytes()
    root = f"Assets/Plugins/{folder.name}"
    require(imported.pop(f"{root}.meta", None), "the .unitypackage lacks its top folder")
    require(imported == {f"{root}/{name}": content for name, content in zipped.items()}, "the .unitypackage and the zip differ")


def play_c_archive() -> None:
    folder = unpack("*-c.zip", "c")
    run("cc", "examples/river.c", "-Iinclude", "-Llib/Linux", "-larea_triggers", "-o", "river", cwd=folder)
    require_river(run(folder / "river", env={"LD_LIBRARY_PATH": folder / "lib/Linux"}))


def play_rust_dependency() -> None:
    crate = empty_folder(TRIALS / "rust") / "river"
    cargo("new", "--vcs=none", crate, crate=crate.parent)
    cargo("add", "area_triggers", "--git", git_url(), crate=crate)
    shutil.copy(ROOT / "examples/river.rs", crate / "src/main.rs")
    require_river(cargo("run", crate=crate, env={"CARGO_PROFILE_DEV_DEBUG": "false", "CARGO_INCREMENTAL": "0"}))
