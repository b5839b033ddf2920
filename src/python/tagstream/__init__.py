"""Fast HTML parsing. For BeautifulSoup, import `tagstream.soup` as well."""

from tagstream._native import (
    Document,
    Element,
    LimitError,
    Part,
    PolicyError,
    SelectorError,
    __version__,
    escape,
    parse,
    unescape,
)
from tagstream._parser import HTMLParser
from tagstream._sanitize import sanitize

__all__ = [
    "Document",
    "Element",
    "HTMLParser",
    "LimitError",
    "Part",
    "PolicyError",
    "SelectorError",
    "__version__",
    "escape",
    "parse",
    "sanitize",
    "unescape",
]
