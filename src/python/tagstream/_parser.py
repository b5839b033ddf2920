"""The API of `html.parser`, over the library's push adapter."""

import html.parser
from typing import Any

from tagstream._native import Run

_Standard = html.parser.HTMLParser
_DEFAULTS = {name: getattr(_Standard, name) for name in dir(_Standard) if name.startswith(("handle_", "unknown_"))}
# The steps of CPython's own parsing, which never run here.
_INTERNALS = [name for name in dir(_Standard) if name.startswith(("parse_", "goahead", "check_for_", "updatepos"))]


class HTMLParser(_Standard):
    """`html.parser.HTMLParser` as it is in CPython 3.14.8, on any version of Python."""

    CDATA_CONTENT_ELEMENTS = ("script", "style", "xmp", "iframe", "noembed", "noframes")  # type: ignore[misc]
    RCDATA_CONTENT_ELEMENTS = ("textarea", "title")  # type: ignore[misc]

    max_held = 64 << 20
    """How many bytes one unfinished tag or comment may have, before `feed` raises `LimitError`."""

    # A subclass may call `reset` and never `__init__`.
    convert_charrefs = True
    scripting = False
    __position = (1, 0)
    __start_tag: str | None = None
    __lasttag = "???"
    __run: Run | None = None

    def __init_subclass__(cls, **keywords: Any) -> None:
        super().__init_subclass__(**keywords)
        for name in _INTERNALS:
            if getattr(cls, name) is not getattr(HTMLParser, name):
                raise TypeError(
                    f"{cls.__name__} overrides {name}, a step of CPython's parser that tagstream never calls; "
                    "override a handler, or subclass html.parser.HTMLParser"
                )

    def __init__(self, *, convert_charrefs: bool = True, scripting: bool = False) -> None:
        # The standard class would call `reset`, and on an older Python does not know `scripting`.
        super(_Standard, self).__init__()
        self.convert_charrefs = convert_charrefs
        self.scripting = scripting
        self.reset()

    def reset(self) -> None:
        """Drops all that has not been handled. From a handler, this ends the feed."""
        if self.__run:
            self.__run.stop()
        self.__run = None
        self.__waiting: list[str] = []
        self.__wanted = 1
        self._escapable = self._support_cdata = True
        super().reset()

    def feed(self, data: str) -> None:
        """Handles all that `data` completes, and keeps the rest."""
        if not isinstance(data, str):
            raise TypeError(f"feed takes str, not {type(data).__name__}")
        self.__refuse_reentry()
        self.__waiting.append(data)
        self.__wanted -= len(data)
        if self.__wanted <= 0:
            self.goahead(False)

    def close(self) -> None:
        """Handles what is left, as the end of the input."""
        self.goahead(True)

    def goahead(self, end: bool) -> None:
        """Handles as much of the buffer as can be, or at the `end` all of it."""
        self.__refuse_reentry()
        self.rawdata = buffer = self.rawdata + "".join(self.__waiting)
        self.__waiting, self.__wanted = [], 1
        if not buffer:
            return
        self.__run = run = Run(buffer, self.__position)
        try:
            rest = run.handle(self, _DEFAULTS, bool(end))
        finally:
            was_reset = self.__run is not run
            if not was_reset:
                self.__position, self.__start_tag = run.getpos(), run.start_tag() or self.__start_tag
                self.__lasttag = self.lasttag
                self.__run = None
        if not was_reset:
            self.rawdata = rest
            # As in CPython, a buffer that gave nothing has to double, which keeps time linear.
            self.__wanted = len(rest) if len(rest) == len(buffer) else 1

    def getpos(self) -> tuple[int, int]:
        """The line, from 1, and the column, from 0, of what is being handled."""
        run = self.__run
        return run.getpos() if run else self.__position

    @property
    def lineno(self) -> int:
        return self.getpos()[0]

    @lineno.setter
    def lineno(self, line: int) -> None:
        self.__position = (line, self.__position[1])

    @property
    def offset(self) -> int:
        return self.getpos()[1]

    @offset.setter
    def offset(self, column: int) -> None:
        self.__position = (self.__position[0], column)

    @property
    def lasttag(self) -> str:
        if (run := self.__run) and (name := run.take_tag_name()):
            self.__lasttag = name
        return self.__lasttag

    @lasttag.setter
    def lasttag(self, name: str) -> None:
        if run := self.__run:
            run.take_tag_name()
        self.__lasttag = name

    def get_starttag_text(self) -> str | None:
        """The source of the last start tag."""
        run = self.__run
        return (run and run.start_tag()) or self.__start_tag

    def set_cdata_mode(self, elem: str, *, escapable: bool = False) -> None:
        """Reads what follows as text, up to the end tag of `elem`. References count only if it is `escapable`."""
        self.cdata_elem, self._escapable = elem.lower(), escapable
        if run := self.__run:
            run.steer()

    def clear_cdata_mode(self) -> None:
        """Reads what follows as text and markup."""
        self.cdata_elem, self._escapable = None, True
        if run := self.__run:
            run.steer()

    def _set_support_cdata(self, flag: bool = True) -> None:
        """Says whether `<![CDATA[` starts a section, or a comment that ends at the first `>`."""
        self._support_cdata = flag
        if run := self.__run:
            run.steer()

    def _enter_element(self, tag: str) -> None:
        """Follows the handler of a start tag whose element may hold text and no markup."""
        if tag in self.CDATA_CONTENT_ELEMENTS or tag == "plaintext" or (tag == "noscript" and self.scripting):
            self.set_cdata_mode(tag, escapable=False)
        elif tag in self.RCDATA_CONTENT_ELEMENTS:
            self.set_cdata_mode(tag, escapable=True)

    def __refuse_reentry(self) -> None:
        if self.__run:
            raise RuntimeError("the parser is handling a feed; a handler or another thread cannot feed or close it")
