#!/usr/bin/env python3
"""Fits main-content.txt, the network that finds main content, and scores it. It needs NumPy.

    data/fit_main_content.py validate SHARED   scores each site of the tune sets by a network fitted to other sites
    data/fit_main_content.py fit SHARED        fits the table to both tune sets, and writes it
    data/fit_main_content.py check SHARED      scores the table on the check sets

SHARED is the folder with `suites/` and `oracles/`. The library itself measures the pages and extracts their text,
through the test in src/extract/main_content/fitting.rs.
"""

import argparse
import json
import lzma
import os
import re
import subprocess
import sys
import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import urlparse

import numpy as np
from numpy.typing import NDArray

Page = dict[str, Any]
Floats = NDArray[np.floating[Any]]

TABLE = Path(__file__).with_name("main-content.txt")
PREAMBLE = """\
# Written by fit_main_content.py: each row's name, and its weights in hundredths. The names are those of
# src/extract/main_content/measurements.rs, or else a reach and the number of a hint in hints.rs.
"""
FOLDS = 4

# The library has one more unit, which is fixed: it takes this much off the log-odds of what is marked as
# surroundings. Such blocks are mostly told by their place alone, so the pages would teach too little of their markup.
UNITS = 15
PRIOR = ("marked.as_surroundings", 3.0)
STEPS = 3000
BATCH = 512
LEARNING_RATE = 0.01
WEIGHT_DECAY = 0.005
DROPOUT = 0.25

# Each block counts as this many letters more than it has, or headings and labels would count for nothing.
BLOCK_WEIGHT = 10
# A labelled passage counts as this share of a page with a reference text.
PASSAGE_WEIGHT = 0.2
# A pared copy counts as this share of its page. Without those, the network has seen no page that is small and plain.
PARED_WEIGHT = 0.3


def read_pages(shared: Path, split: str) -> list[Page]:
    pages: list[Page] = []
    for suite in ("articles", "main-content"):
        with lzma.open(shared / "suites" / suite / f"{split}.jsonl.xz") as lines:
            pages += ({**json.loads(line), "suite": suite} for line in lines)
    return pages


def site(page: Page) -> str:
    labels = (page.get("site") or urlparse(page["url"]).hostname or "").split(".")
    is_under_country = len(labels) > 2 and labels[-2] in ("ac", "co", "com", "edu", "gov", "net", "org")
    return ".".join(labels[-3 if is_under_country else -2 :])


def fold(page: Page) -> int:
    return zlib.crc32(site(page).encode()) % FOLDS


def run_library(folder: Path, pages: list[Page], tables: list[str]) -> list[Any]:
    """Each page's main text by its fold's table or, with no tables, the ids and texts of its blocks."""
    with (folder / "pages.jsonl").open("w") as file:
        for page in pages:
            print(json.dumps([fold(page) % max(len(tables), 1), page["html"], page.get("unwanted", [])]), file=file)
    (folder / "tables.json").write_text(json.dumps(tables))
    command = ["cargo", "test", "--all-features", "--lib", "--quiet", "--", "--ignored", "fitting::run_on_pages"]
    environment = {**os.environ, "TAGSTREAM_FITTING": str(folder)}
    subprocess.run(command, cwd=TABLE.parent.parent, env=environment, stdout=sys.stderr, check=True)
    return [json.loads(line) for line in (folder / "results.jsonl").read_bytes().splitlines()]


# Labels


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text)).lower()


class Match(NamedTuple):
    """A block, where it stands in the reference, and how much of it is there."""

    block: int
    start: int
    end: int
    share: float = 1.0


def long_matches(blocks: list[str], reference: str) -> Iterator[Match]:
    """For the blocks that are too long to be in the reference by chance."""
    for index, block in enumerate(blocks):
        if len(block.encode()) < 24:
            continue
        if (start := reference.find(block)) >= 0:
            yield Match(index, start, start + len(block))
            continue
        size = 24 if block.isascii() else 16
        starts = range(0, max(len(block) - size, 0) + 1, max(size // 2, len(block) // 24))
        if found := sorted(at for start in starts if (at := reference.find(block[start : start + size])) >= 0):
            middle, share = found[len(found) // 2], min(1.0, 1.15 * len(found) / len(starts))
            yield Match(index, max(found[0], middle - len(block)), min(found[-1] + size, middle + len(block)), share)


def in_order(matches: list[Match]) -> list[Match]:
    """The matches that cover most of the reference in its own order. Of a block's copies, that picks one."""
    best: list[tuple[float, int]] = []
    for index, match in enumerate(matches):
        earlier = (it for it in range(max(0, index - 60), index) if matches[it].end <= match.start + 8)
        chains = ((best[it][0] - 0.002 * (match.block - matches[it].block), it) for it in earlier)
        length, previous = max(chains, default=(0.0, -1))
        best.append((length + match.end - match.start, previous))
    chain, index = [], max(range(len(best)), key=lambda it: best[it][0], default=-1)
    while index >= 0:
        chain.append(matches[index])
        index = best[index][1]
    return chain[::-1]


def in_gap(blocks: list[str], indexes: range, gap: str) -> Iterator[int]:
    """The blocks that spell out `gap`, a part of the reference, from its start."""
    for index in indexes:
        block = blocks[index]
        skipped = gap.find(block) if block else -1
        if skipped >= 0 and (skipped <= 3 * len(block) or len(block) >= 14):
            gap = gap[skipped + len(block) :]
            yield index


def labels_by_reference(blocks: list[str], text: str) -> list[float]:
    """How much of each block is in the reference `text`."""
    reference, labels = letters(text), [0.0] * len(blocks)
    matches = list(long_matches(blocks, reference))
    for match in matches:
        labels[match.block] = match.share
    chain = in_order([match for match in matches if match.share > 0.5])
    placed = {match.block for match in chain}
    ends = [Match(-1, 0, 0), *chain, Match(len(blocks), len(reference), len(reference))]
    for before, after in pairwise(ends):
        indexes, gap = range(before.block + 1, after.block), reference[before.end : after.start]
        # The first gap is read backwards, so that a headline is found nearest to its article.
        backwards = before.block < 0
        found = (
            in_gap([it[::-1] for it in blocks], indexes[::-1], gap[::-1]) if backwards else in_gap(blocks, indexes, gap)
        )
        for index in found:
            labels[index] = 1.0
            placed.add(index)

    used, lines = Counter(blocks[index] for index in placed), Counter(map(letters, text.split("\n")))
    for index, block in enumerate(blocks):
        if index in placed or not block:
            continue
        if labels[index] > 0 and used[block] >= max(1, reference.count(block)):
            labels[index] = 0.15
        elif labels[index] == 0 and used[block] < lines[block]:
            labels[index] = 0.8
        used[block] += 1
    return labels


def weigh(labels: Floats, lengths: Floats, wanted: float) -> Floats:
    """About what each block can do to the score of a page whose reference has `wanted` letters."""
    weights: Floats = np.minimum(lengths, wanted / 2 + 25) + BLOCK_WEIGHT * (lengths > 0)
    weights /= wanted + 50 + lengths.sum() / 20
    # Where much of the reference is not on the page, the labels are doubtful.
    weights *= min(1.0, float(labels @ lengths) / (wanted + 50) + 0.1) ** 2
    return weights * min(1.0, 4 / (float(weights.sum()) or 1))


class Blocks(NamedTuple):
    """A page's blocks."""

    ids: list[int]
    lengths: Floats
    labels: Floats
    weights: Floats


def labelled(page: Page, found: list[tuple[int, str]]) -> Blocks:
    ids, blocks = [key for key, _ in found], [letters(text) for _, text in found]
    lengths = np.array([len(block) for block in blocks], float)
    if "main" in page:
        shares = np.array(labels_by_reference(blocks, page["main"]))
        return Blocks(ids, lengths, shares, weigh(shares, lengths, len(letters(page["main"]))))
    labels, weights = np.zeros(len(blocks)), np.zeros(len(blocks))
    for label, kind in enumerate(("without", "with")):
        for passage in filter(None, map(letters, page[kind])):
            holders = [index for index, block in enumerate(blocks) if passage in block]
            labels[holders], weights[holders] = label, PASSAGE_WEIGHT / max(len(holders), 1) ** (1 + label)
    return Blocks(ids, lengths, labels, weights)


def to_pare(blocks: Blocks, random: np.random.Generator) -> list[int]:
    """What to take out of a page to make a small, plain one: all but the content's start, and runs of the rest."""
    is_content = blocks.labels > 0.5
    is_early = np.cumsum(is_content * blocks.lengths) - blocks.lengths < 2 ** random.uniform(7, 11)
    runs = np.cumsum(random.random(len(is_content)) < 0.15)
    is_kept = np.where(is_content, is_early, (random.random(runs[-1] + 1) < random.random() ** 2)[runs])
    return [key for key, keeps in zip(blocks.ids, is_kept, strict=True) if not keeps]


def pared(whole: Blocks, found: list[tuple[int, str]]) -> Blocks:
    """The blocks that are `found` in a pared page, with the labels that they have in the whole."""
    places = {key: index for index, key in enumerate(whole.ids)}
    known = np.array([places.get(key, -1) for key, _ in found], int)
    lengths, labels = whole.lengths[known] * (known >= 0), whole.labels[known]
    weights = PARED_WEIGHT * weigh(labels, lengths, float(labels @ lengths))
    return Blocks([key for key, _ in found], lengths, labels, weights)


@dataclass
class Examples:
    """Each array has a row for each block."""

    names: list[str]
    inputs: Floats
    labels: Floats
    weights: Floats
    folds: NDArray[np.int_]


def examples(folder: Path, pages: list[Page]) -> Examples:
    """The blocks of each page, and of a pared copy of each page whose labels are sure."""
    blocks = list(map(labelled, pages, run_library(folder, pages, [])))
    inputs = np.fromfile(folder / "inputs.f32", dtype="<f4")
    random = np.random.default_rng(0)
    sure = [
        (page, it)
        for page, it in zip(pages, blocks, strict=True)
        if "main" in page and it.labels @ it.lengths > 0.7 * len(letters(page["main"]))
    ]
    copies = [{**page, "unwanted": to_pare(it, random)} for page, it in sure]
    blocks += map(pared, (it for _, it in sure), run_library(folder, copies, []))
    inputs = np.append(inputs, np.fromfile(folder / "inputs.f32", dtype="<f4"))

    names = json.loads((folder / "inputs.json").read_text())
    counts, sites = [len(it.ids) for it in blocks], Counter(map(site, pages))
    # The hundredth page of a site teaches less than the first of another.
    by_site = np.repeat([min(1.0, 3 / sites[site(page)]) ** 0.6 for page in pages + copies], counts)
    return Examples(
        names,
        inputs.reshape(-1, len(names)),
        np.concatenate([it.labels for it in blocks]).astype(np.float32),
        np.concatenate([it.weights for it in blocks]) * by_site,
        np.repeat([fold(page) for page in pages + copies], counts),
    )


# Fitting


def fit(data: Examples, left_out: int | None = None) -> str:
    """The table for all folds but one, by Adam on the logistic loss. Blocks are drawn by their weights."""
    random = np.random.default_rng(0)
    weights = data.weights * (data.folds != left_out)
    batches = random.choice(len(weights), (STEPS, BATCH), p=weights / weights.sum())
    sample = data.inputs[batches[:40].ravel()]
    is_hint = [name.split(".")[1].isdigit() for name in data.names]
    mean, spread = sample.mean(axis=0), np.where(is_hint, 0.5, sample.std(axis=0).clip(0.12)).astype(np.float32)

    hidden = (random.normal(size=(len(mean), UNITS)) * 0.5 / len(mean) ** 0.5).astype(np.float32)
    output = (random.normal(size=UNITS) * 0.3).astype(np.float32)
    biases, bias = np.zeros(UNITS, np.float32), np.zeros(1, np.float32)
    moments = [(it, np.zeros_like(it), np.zeros_like(it)) for it in (hidden, biases, output, bias)]
    for step, batch in enumerate(batches, 1):
        inputs = (data.inputs[batch] - mean) / spread
        sums = inputs @ hidden + biases
        slopes = ((sums > 0) & (random.random(sums.shape, np.float32) > DROPOUT)) / np.float32(1 - DROPOUT)
        units = sums * slopes
        evidence = units @ output + bias - PRIOR[1] * data.inputs[batch, data.names.index(PRIOR[0])]
        errors = (1 / (1 + np.exp(-evidence.clip(-30, 30))) - data.labels[batch]) / BATCH
        blame = errors[:, None] * output * slopes
        gradients = (
            inputs.T @ blame + WEIGHT_DECAY * hidden,
            blame.sum(axis=0),
            errors @ units + WEIGHT_DECAY * output,
            errors.sum(keepdims=True),
        )
        rate = LEARNING_RATE * min(1, step / 50) * (1 - step / STEPS)
        for (values, first, second), gradient in zip(moments, gradients, strict=True):
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient**2 - second)
            values -= rate * first / (np.sqrt(second / (1 - 0.99**step)) + 1e-8)

    plain = (hidden / spread[:, None]).round(2)
    rows = [("bias", [*bias]), ("output", [*output, -PRIOR[1]]), ("units", [*(biases - mean @ plain), 0])]
    rows += [(name, [*row, int(name == PRIOR[0])]) for name, row in zip(data.names, plain, strict=True)]
    return PREAMBLE + "".join(f"{name} {' '.join(str(round(100 * it)) for it in row)}\n" for name, row in rows)


# Scores


def score(shared: Path, pages: list[Page], texts: list[str]) -> None:
    for suite, oracle in (("articles", "articles.py"), ("main-content", "main_content.py")):
        results = (
            {**page, "html": None, "text": text, "metadata": None}
            for page, text in zip(pages, texts, strict=True)
            if page["suite"] == suite
        )
        lines = "".join(json.dumps(result) + "\n" for result in results)
        report = subprocess.check_output([sys.executable, shared / "oracles" / oracle], input=lines, text=True)
        print(
            suite, *(it for it in report.splitlines() if not it.startswith(("headline", "authors", "date"))), sep="\n  "
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("task", choices=["validate", "fit", "check"])
    parser.add_argument("shared", type=Path)
    arguments = parser.parse_args()
    pages = read_pages(arguments.shared, "check" if arguments.task == "check" else "tune")
    with TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.task == "fit":
            TABLE.write_text(fit(examples(folder, pages)), encoding="ascii")
            return
        if arguments.task == "validate":
            data = examples(folder, pages)
            tables = [fit(data, left_out) for left_out in range(FOLDS)]
        else:
            tables = [TABLE.read_text(encoding="ascii")]
        score(arguments.shared, pages, run_library(folder, pages, tables))


if __name__ == "__main__":
    main()
