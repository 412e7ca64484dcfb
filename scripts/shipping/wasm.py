"""Makes the symbols of a WebAssembly object local, which llvm-objcopy cannot do.

The format is that of Linking.md in WebAssembly's tool conventions.
"""

from collections.abc import Iterator
from pathlib import Path

CUSTOM_SECTION, SYMBOL_TABLE = 0, 8
DATA_SYMBOL, SECTION_SYMBOL = 1, 3
WEAK, LOCAL, UNDEFINED, EXPLICIT_NAME = 0x1, 0x2, 0x10, 0x40


class Reader:
    def __init__(self, data: memoryview) -> None:
        self.rest = data

    def take(self, size: int) -> memoryview:
        taken, self.rest = self.rest[:size], self.rest[size:]
        return taken

    def number(self) -> int:
        (byte,) = self.take(1)
        return byte if byte < 0x80 else byte & 0x7F | self.number() << 7

    def name(self) -> str:
        return bytes(self.take(self.number())).decode()

    def sections(self, wanted: int) -> Iterator["Reader"]:
        while self.rest:
            kind, content = self.number(), self.take(self.number())
            if kind == wanted:
                yield Reader(content)


def localize_all_but(kept: set[str], file: Path) -> None:
    data = bytearray(file.read_bytes())
    module = Reader(memoryview(data))
    module.take(8)  # The magic number and the version.
    (linking,) = (section for section in module.sections(CUSTOM_SECTION) if section.name() == "linking")
    linking.number()  # The version.
    (table,) = linking.sections(SYMBOL_TABLE)

    for _ in range(table.number()):
        kind = table.number()
        flag_bytes, flags = table.rest, table.number()
        defined = not flags & UNDEFINED
        if kind == DATA_SYMBOL:
            name = table.name()
            for _ in ("segment", "offset", "size") if defined else ():
                table.number()
        else:
            table.number()  # The index.
            name = table.name() if kind != SECTION_SYMBOL and (defined or flags & EXPLICIT_NAME) else ""
        if defined and name not in kept:
            flag_bytes[0] = flag_bytes[0] & ~WEAK | LOCAL
    file.write_bytes(data)
