#!/usr/bin/env python3
"""Times the Python package beside its peers on a folder of pages: python_peers.py FOLDER [JOB...].

Needs the package, and `pip install beautifulsoup4 lxml nh3 selectolax trafilatura turbohtml`. Each page is a new
`str` each time, so that its conversion to UTF-8 counts, and its garbage is collected before the clock stops. In
`soup_collected_late`, the collector picks its own times, and is only called after the last page.
"""

import gc
import html.parser
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

# A job returns a count of what it found, which shows whether the parsers did equal work.
Job = Callable[[str], int]
Race = tuple[Job, dict[str, Job]]

tagstream = import_module("tagstream")


def soup() -> Race:
    import_module("tagstream.soup")
    bs4 = import_module("bs4")

    def job(builder: str) -> Job:
        return lambda page: bs4.BeautifulSoup(page, builder).title is not None

    return job("tagstream"), {"html.parser": job("html.parser"), "lxml": job("lxml")}


def links() -> Race:
    def job(base: Any) -> Job:
        class Links(base):  # type: ignore[misc]
            def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
                if tag == "a":
                    self.links += [value for name, value in attrs if name == "href"]

        def collect(page: str) -> int:
            parser = Links()
            parser.links = []
            parser.feed(page)
            parser.close()
            return len(parser.links)

        return collect

    turbohtml = import_module("turbohtml.migration.stdlib")
    peers = {"html.parser": job(html.parser.HTMLParser), "turbohtml": job(turbohtml.HTMLParser)}
    return job(tagstream.HTMLParser), peers


def select() -> Race:
    lexbor = import_module("selectolax.lexbor").LexborHTMLParser
    return (
        lambda page: len([a.attr("href") for a in tagstream.parse(page).select("a[href]")]),
        {"selectolax": lambda page: len([a.attrs["href"] for a in lexbor(page).css("a[href]")])},
    )


def sanitize() -> Race:
    cleaner = import_module("nh3").Cleaner(link_rel=None)
    return lambda page: len(tagstream.sanitize(page)), {"nh3": lambda page: len(cleaner.clean(page))}


def markdown() -> Race:
    turbohtml = import_module("turbohtml")
    return (
        lambda page: len(tagstream.parse(page).to_markdown()),
        {"turbohtml": lambda page: len(turbohtml.parse(page).to_markdown())},
    )


def main_text() -> Race:
    trafilatura, turbohtml = import_module("trafilatura"), import_module("turbohtml")
    return (
        lambda page: len(tagstream.parse(page).main_content().visible_text()),
        {
            "turbohtml": lambda page: len(turbohtml.parse(page).main_text()),
            "trafilatura": lambda page: len(trafilatura.extract(page) or ""),
            "trafilatura, fast": lambda page: len(trafilatura.extract(page, fast=True) or ""),
        },
    )


def measure(job: Job, pages: list[bytes], collects_each: bool) -> tuple[float, int]:
    seconds, count = 0.0, 0
    for number, page in enumerate(pages, 1):
        text = page.decode()
        start = time.perf_counter()
        count += job(text)
        if collects_each or number == len(pages):
            gc.collect()
        seconds += time.perf_counter() - start
    return seconds, count


def best(jobs: list[Job], pages: list[bytes], collects_each: bool) -> list[tuple[float, int]]:
    """Each job's best of seven turns, or of those that start in the first 12 seconds."""
    deadline, turns = time.perf_counter() + 12, list[list[tuple[float, int]]]()
    while len(turns) < 7 and time.perf_counter() < deadline:
        turns.append([measure(job, pages, collects_each) for job in jobs])
    return [min(results) for results in zip(*turns, strict=True)]


def main() -> None:
    pages = [path.read_bytes() for path in sorted(Path(sys.argv[1]).glob("*.html"))]
    megabytes = sum(map(len, pages)) / 1e6
    races = {race.__name__: race for race in (soup, links, select, sanitize, markdown, main_text)}
    races["soup_collected_late"] = soup
    print("| job | MB/s | peer | its MB/s | times as fast | counts |\n|---|--:|---|--:|--:|---|")
    for name in sys.argv[2:] or races:
        ours, peers = races[name]()
        # What the modules load would be traversed by every collection.
        for job in ours, *peers.values():
            job(pages[0].decode())
        gc.collect()
        gc.freeze()
        (seconds, count), *others = best([ours, *peers.values()], pages, name != "soup_collected_late")
        for peer, (its_seconds, its_count) in zip(peers, others, strict=True):
            speeds = f"{megabytes / seconds:.0f} | {peer} | {megabytes / its_seconds:.1f}"
            print(f"| {name} | {speeds} | {its_seconds / seconds:.1f} | {count}, {its_count} |", flush=True)


if __name__ == "__main__":
    main()
