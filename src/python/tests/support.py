"""The public pages and suites, and when CPython can be the oracle."""

import json
import os
import sys
from pathlib import Path

import pytest

SUITES = Path(os.environ.get("TAGSTREAM_SUITES") or Path(__file__).parents[3] / "tests/fetched")

needs_pages = pytest.mark.skipif(not (SUITES / "pages").is_dir(), reason="pages/ is missing")
needs_suite = pytest.mark.skipif(not (SUITES / "suites/cpython").is_dir(), reason="suites/cpython/ is missing")
needs_oracle = pytest.mark.skipif(sys.version_info[:3] != (3, 14, 8), reason="html.parser changes between releases")


def pages():
    paths = sorted(SUITES.glob("pages/*.html")) + sorted(SUITES.glob("old-pages/*.html"))
    assert len(paths) == 190
    return [(path.name, path.read_bytes().decode(errors="surrogateescape")) for path in paths]


def cases():
    lines = [line for path in sorted(SUITES.glob("suites/cpython/*.jsonl")) for line in path.read_bytes().splitlines()]
    assert len(lines) == 15_337
    return [json.loads(line) for line in lines]
