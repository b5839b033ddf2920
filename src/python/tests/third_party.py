"""Runs other projects' tests with tagstream in place of html.parser: third_party.py FOLDER.

Their sdists are downloaded into FOLDER, once. This needs pytest, Django's dependencies and Python 3.12 or later.
"""

import subprocess
import sys
import tarfile
from pathlib import Path

SWAP_PARSER = "import html.parser, tagstream; html.parser.HTMLParser = tagstream.HTMLParser"
SWAP_BUILDER = """
import bs4.tests, bs4.tests.test_htmlparser as own
from tagstream.soup import TagstreamTreeBuilder
bs4.tests.default_builder = own.TestHTMLParserTreeBuilder.default_builder = TagstreamTreeBuilder
"""
PYTEST = "import pytest; raise SystemExit(pytest.main())"
DJANGO = "import runpy, sys; sys.path.append('tests'); runpy.run_path('tests/runtests.py', run_name='__main__')"
DJANGO_TESTS = [
    "test_utils.tests.HTMLEqualTests",
    "test_utils.tests.InHTMLTests",
    "utils_tests.test_html",
    "utils_tests.test_text",
    "template_tests.filter_tests.test_striptags",
    "template_tests.filter_tests.test_truncatechars_html",
    "template_tests.filter_tests.test_truncatewords_html",
]
SUITES = [
    ("beautifulsoup4", "4.15.0", SWAP_BUILDER, PYTEST, ["-q", "bs4/tests"]),
    ("html2text", "2025.4.15", SWAP_PARSER, PYTEST, ["-q", "test", "-k", "not test_command"]),
    ("django", "6.1.4", SWAP_PARSER, DJANGO, ["--parallel=1", *DJANGO_TESTS]),
]


def source(folder: Path, name: str, version: str) -> Path:
    unpacked = folder / f"{name}-{version}"
    if not unpacked.is_dir():
        download = ["download", "--quiet", "--no-deps", "--no-binary", name, "--dest", str(folder)]
        subprocess.run([sys.executable, "-m", "pip", *download, f"{name}=={version}"], check=True)
        with tarfile.open(f"{unpacked}.tar.gz") as archive:
            archive.extractall(folder, filter="data")
    return unpacked


def main() -> None:
    for name, version, swap, runner, arguments in SUITES:
        print(name, version, flush=True)
        command = [sys.executable, "-c", f"{swap}\n{runner}", *arguments]
        subprocess.run(command, cwd=source(Path(sys.argv[1]), name, version), check=True)


if __name__ == "__main__":
    main()
