#!/usr/bin/env python3
"""Times Python's parsers on a folder of pages, for context: python_peers.py FOLDER.

Needs `pip install selectolax turbohtml`. The figures include Python's own overhead.
"""

import statistics
import sys
import time
from collections.abc import Callable
from html.parser import HTMLParser
from importlib import import_module
from importlib.metadata import version
from pathlib import Path


def html_parser(page: str) -> None:
    parser = HTMLParser()
    parser.feed(page)
    parser.close()


def seconds(job: Callable[[str], object], pages: list[str]) -> float:
    start = time.perf_counter()
    for page in pages:
        job(page)
    return time.perf_counter() - start


def main() -> None:
    pages = [path.read_text(encoding="utf-8") for path in sorted(Path(sys.argv[1]).glob("*.html"))]
    megabytes = sum(len(page.encode()) for page in pages) / 1e6
    lexbor, turbohtml = import_module("selectolax.lexbor"), import_module("turbohtml")
    jobs: dict[str, Callable[[str], object]] = {
        f"html.parser of CPython {sys.version.split()[0]}, every token": html_parser,
        f"turbohtml {version('turbohtml')}, every token": lambda page: sum(1 for _ in turbohtml.tokenize(page)),
        f"selectolax {version('selectolax')} (lexbor), tree": lexbor.LexborHTMLParser,
        f"turbohtml {version('turbohtml')}, tree": turbohtml.parse,
    }
    print("| from Python | MB/s |\n|---|--:|")
    for name, job in jobs.items():
        print(f"| {name} | {megabytes / statistics.median(seconds(job, pages) for _ in range(5)):.0f} |")


if __name__ == "__main__":
    main()
