"""Where things are in the checkout, and what its header declares."""

import json
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PACKAGE = ROOT / "unity-package"
HEADER = ROOT / "include/area_triggers.h"


def manifest() -> dict[str, str]:
    """The fields of package.json that are text, such as its name and version."""
    fields = json.loads((PACKAGE / "package.json").read_text())
    return {name: value for name, value in fields.items() if isinstance(value, str)}


def header_functions() -> set[str]:
    return set(re.findall(r"^\w[\w *]*?\b(at_\w+)\(", HEADER.read_text(), re.MULTILINE))


def declared_abi_version(source: Path) -> int:
    return int(re.findall(r"AT_ABI_VERSION(?: =)? (\d+)", source.read_text())[0])
