"""Writes the licence notices of everything that is linked into the plugins."""

import json
import re
from pathlib import Path
from typing import Any

from . import tools
from .compile import cargo
from .platforms import SHIPPED
from .project import PACKAGE, ROOT

NOTICES = PACKAGE / "Third Party Notices.md"
APACHE = "Apache-2.0"
INTRODUCTION = """\
# Third-party notices

The libraries under `Plugins` hold code from these projects. Where one offers a choice that includes Apache-2.0, it is used under
that licence. `scripts/build-plugins` writes this file.

| Project | Version | Authors | Used under |
|---|---|---|---|
"""
RUNTIME_ROWS = f"""\
| The Rust standard library | {tools.RUST_VERSION} | The Rust Project Developers | {APACHE}; its Unicode tables Unicode-3.0 |
| Its crates addr2line, adler2, cfg-if, gimli, hashbrown, libc, miniz_oxide, object and rustc-demangle | | | {APACHE} |
| Its crate memchr | | Andrew Gallant | Unlicense |
| Its crate compiler_builtins | | | MIT, as for libm, and {APACHE} with the LLVM exception |
| LLVM's libunwind (Linux) | | The LLVM Project | {APACHE} with the LLVM exception |
| Zig's compiler_rt (Linux) | | Zig contributors | MIT |
| GCC's libgcc (Windows) | | Free Software Foundation | GPL-3.0 with the GCC Runtime Library Exception 3.1 |
| The mingw-w64 runtime (Windows) | | The mingw-w64 project | ZPL-2.1, and in part public domain |
"""

Crate = dict[str, Any]


def linked_crates(source: Path) -> list[Crate]:
    targets = [f"--target={target}" for platform in SHIPPED for target in platform.rust_targets]
    tree = cargo("tree", "--locked", "--edges=normal,no-proc-macro", "--prefix=none", *targets, crate=source)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    filters = [target.replace("--target", "--filter-platform") for target in targets]
    crates = json.loads(cargo("metadata", "--locked", "--format-version=1", *filters, crate=source))["packages"]
    return [crate for crate in crates if crate["source"] and (crate["name"], crate["version"]) in linked]


def chosen_licence(crate: Crate) -> str:
    offered = re.split(r" OR |/", crate["license"] or "")
    for licence in (APACHE, "MIT", "Zlib"):
        if licence in offered and not any(" AND " in choice for choice in offered):
            return licence
    raise tools.Failure(f"{crate['name']} has the licence {crate['license']}. Read it, and add it to shipping/notices.py.")


def authors(crate: Crate) -> str:
    return ", ".join(author.split("<")[0].strip() for author in crate["authors"])


def standard_text(licence: str) -> str:
    return (tools.rust() / f"share/doc/rust/licenses/{licence}.txt").read_text()


def own_text(crate: Crate, licence: str) -> str:
    """What the crate's licence asks to be passed on, beyond the text of Apache-2.0."""
    folder = Path(crate["manifest_path"]).parent
    if licence == APACHE:
        return "\n".join(path.read_text() for path in sorted(folder.glob("NOTICE*")))
    files = sorted(folder.glob(f"LICENSE-{licence.upper()}*")) or sorted(folder.glob("LICENSE*"))
    if files:
        return files[0].read_text()
    return re.sub(r"(?m)^Copyright .*", f"Copyright (c) {authors(crate)}", standard_text(licence))


def mingw_text() -> str:
    """The first stanza of Debian's copyright file is that of the project as a whole."""
    tools.mingw()
    stanza = Path("/usr/share/doc/mingw-w64-common/copyright").read_text().split("Files: *\n")[1].split("\n\n")[0]
    return re.sub(r"(?m)^ \.?", "", stanza)


def write_notices(source: Path) -> None:
    rows, texts = [], {}
    for crate in linked_crates(source):
        licence = chosen_licence(crate)
        rows.append(f"| {crate['name']} | {crate['version']} | {authors(crate)} | {licence} |\n")
        texts[crate["name"]] = own_text(crate, licence)
    texts["Zig"] = (tools.zig() / "LICENSE").read_text()
    texts["mingw-w64"] = mingw_text()
    texts["Unicode-3.0"] = standard_text("Unicode-3.0")
    texts["The LLVM exception"] = standard_text("LLVM-exception")
    texts[APACHE] = (ROOT / "LICENSE-APACHE").read_text()
    sections = [f"\n## {name}\n\n````text\n{text.rstrip()}\n````\n" for name, text in texts.items() if text]
    NOTICES.write_text(INTRODUCTION + "".join(rows) + RUNTIME_ROWS + "".join(sections))
