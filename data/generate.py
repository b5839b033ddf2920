#!/usr/bin/env python3
"""Writes entities.json and html4.json, beside this script, from Python's html.entities."""

import json
from html.entities import html5, name2codepoint
from pathlib import Path


def write(file: str, table: dict[str, object]) -> None:
    rows = (f"  {json.dumps(name)}: {json.dumps(table[name])}" for name in sorted(table))
    Path(__file__).with_name(file).write_text("{\n" + ",\n".join(rows) + "\n}\n", encoding="ascii")


def main() -> None:
    write(
        "entities.json",
        {f"&{name}": {"codepoints": [ord(c) for c in text], "characters": text} for name, text in html5.items()},
    )
    write("html4.json", dict(name2codepoint))


if __name__ == "__main__":
    main()
