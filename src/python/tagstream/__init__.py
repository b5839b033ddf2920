"""Fast HTML parsing. For BeautifulSoup, import `tagstream.soup` as well."""

from tagstream._native import (
    LimitError,
    PolicyError,
    SelectorError,
    __version__,
    escape,
    unescape,
)
from tagstream._parser import HTMLParser

__all__ = [
    "HTMLParser",
    "LimitError",
    "PolicyError",
    "SelectorError",
    "__version__",
    "escape",
    "unescape",
]
