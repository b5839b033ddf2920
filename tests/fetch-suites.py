#!/usr/bin/env python3
"""Fetches the public suites and pages, at their pinned commits, into tests/fetched.

The tests and benchmarks look for them there. Each stays under its own licence, and out of this repository.
"""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple


class Source(NamedTuple):
    repository: str
    commit: str
    folder: str
    """The folder in the repository."""
    pattern: str
    """The paths that are wanted under that folder."""
    target: str
    """Where each goes, with the groups of the pattern filled in."""


# The starts of the names of the 60 pages that are used, of that benchmark's 258.
OLD_PAGES = """
    005055fd7e26 090638153c72 15925c0d5cfc 17ca85324662 1bbc7f62e80e 204684f64a91 22c0f41ae560 257b3c0ed5dc
    3008c1b0145d 3733bd3d3a57 4063d3f9f752 417d345d0364 44f750fab67b 464ce5c0838f 4776d064a7bb 4f454cb97e9b
    50307222a307 5a012f66c2bf 5f081a0a9d1a 60b8aff17382 63c6d5256b8c 679d5ce187ac 6b095375a53d 71bf3c23c5d3
    73c175cdf9d5 7a426de20743 7e54e701ac39 810434b96be7 81d304541f62 864dda5a45ef 8835c88ebe19 8a82ce22fec5
    8c0dd0456453 8d612a03fa42 908eb47dc8a2 93a36c0de7b4 9c947bc9fbcb 9f2031ee45a1 a3ff07209a14 a75ad1c11e40
    a8e3b76061be abbf3952d1c7 b02e15742db8 b41b3c1a01fa b6a33f826f76 ba7170b7b26a bf6c2f1cfb00 c064d58e866d
    c34f3cea1bdc cba3ab1dbd08 cd8abf479bae d4f742fba9fa d6e7c4ecbdc2 da55d21b5482 dd1dcc6ce0d4 e1e4dba652a7
    e3643c169f1c e59c8117a6e0 e92204e17d10 ebbc4066901d
"""

HTML5LIB = ("html5lib/html5lib-tests", "224991e")
WPT = "web-platform-tests/wpt"
WPT_TREES = "html/syntax/parsing/resources"
TREE_TARGET = r"suites/tree-construction/\1"

# A later source replaces a file of an earlier one.
SOURCES = [
    Source(*HTML5LIB, "tokenizer", r"(?!xmlViolation)(.+\.test)", r"suites/html5lib/tokenizer/\1"),
    Source(*HTML5LIB, "encoding", r"([^/]+\.dat|chardet/.+\.txt)", r"suites/html5lib/encoding/\1"),
    Source(WPT, "b48a5c3", WPT_TREES, r"(?!scripted)([^/]+\.dat)", TREE_TARGET),
    Source(WPT, "73dff7c", WPT_TREES, r"(adoption02\.dat)", TREE_TARGET),
    Source(WPT, "784112f", WPT_TREES, r"(search-element\.dat)", TREE_TARGET),
    Source(WPT, "cb6ab28", WPT_TREES, r"(tests19\.dat)", TREE_TARGET),
    Source("mozilla/readability", "ab4027a", "test/test-pages", r"([^/]+)/source\.html", r"pages/\1.html"),
    Source(
        "AndreasMadsen/htmlparser-benchmark",
        "3a017b3",
        "files",
        rf"({'|'.join(OLD_PAGES.split())}).*\.html",
        r"old-pages/\1.html",
    ),
    Source("webrecorder/warcio", "2a797aa", "test/data", r"(example.*\.warc(\.gz)?)", r"suites/warc/\1"),
    Source("commoncrawl/whirlwind-python", "08dcfbe", "", r"whirlwind\.warc\.gz", "suites/warc/common-crawl.warc.gz"),
]


def git(*arguments: str | Path) -> bytes:
    return subprocess.run(["git", *arguments], check=True, capture_output=True).stdout


def fetch(source: Source, host: str, clones: Path, into: Path) -> int:
    """Writes the files of one source, and returns how many they are."""
    clone = clones / source.repository
    if not clone.exists():
        # Only the history comes now. Each file is downloaded when it is read.
        git("clone", "--bare", "--filter=tree:0", f"{host}/{source.repository}", clone)
    tree = f"{source.commit}:{source.folder}"
    paths = git("-C", clone, "ls-tree", "-r", "-z", "--name-only", tree).decode().split("\0")
    matches = [match for path in paths if (match := re.fullmatch(source.pattern, path))]
    for match in matches:
        file = into / match.expand(source.target)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(git("-C", clone, "cat-file", "blob", f"{tree}/{match[0]}".replace(":/", ":")))
    return len(matches)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="https://github.com", help="a mirror that has each OWNER/NAME")
    parser.add_argument("--into", default=Path(__file__).parent / "fetched", type=Path)
    options = parser.parse_args()
    failures = 0
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as clones:
        for source in SOURCES:
            name = f"{source.repository}/{source.folder} at {source.commit}"
            try:
                count = fetch(source, options.host, Path(clones), options.into)
                cause = "" if count else "it has none of the files"
            except subprocess.CalledProcessError as error:
                count, cause = 0, error.stderr.decode(errors="replace").strip()
            print(f"skipped {name}: {cause}" if cause else f"{name}: {count} files", flush=True)
            failures += bool(cause)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
