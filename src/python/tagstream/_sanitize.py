"""Cleaning untrusted HTML."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Literal

from tagstream._native import Plan

_plan = lru_cache(maxsize=64)(Plan)


def sanitize(
    html: str | bytes,
    *,
    preset: Literal["default", "text", "markdown", "email"] = "default",
    tags: Iterable[str] | None = None,
    attributes: Mapping[str, Iterable[str]] | Iterable[str] | None = None,
) -> str:
    """Keeps only what is safe to put in a page.

    `tags` and `attributes` each replace the preset's list. `attributes` maps a tag, or `"*"`, to names; a plain
    list is for every tag. An unsafe list raises `PolicyError`.
    """
    pairs = None
    if attributes is not None:
        by_tag = attributes if isinstance(attributes, Mapping) else {"*": attributes}
        pairs = tuple((tag, name) for tag, names in by_tag.items() for name in _names(names))
    return _plan(preset, None if tags is None else _names(tags), pairs).sanitize(html)


def _names(names: Iterable[str]) -> tuple[str, ...]:
    # Each letter would pass for a name.
    if isinstance(names, str):
        raise TypeError(f"expected a list of names, such as [{names!r}], and not a str")
    return tuple(names)
