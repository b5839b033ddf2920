"""Reads a case a line, and writes it again with the events that this Python's `html.parser` gives for it.

Cases that show one of the deliberate differences in docs/python.md are left out.
"""

import inspect
import json
import re
import sys
from collections.abc import Callable
from html.parser import HTMLParser
from typing import Any

HANDLERS = {
    "start": "handle_starttag",
    "startend": "handle_startendtag",
    "end": "handle_endtag",
    "data": "handle_data",
    "entityref": "handle_entityref",
    "charref": "handle_charref",
    "comment": "handle_comment",
    "decl": "handle_decl",
    "pi": "handle_pi",
    "unknown_decl": "unknown_decl",
}


def differs_on_purpose(text: str, converts: bool) -> bool:
    has_open_quote = any(
        re.search(r"(\s=\s*|=\s+)\Z", text[max(at - 80, 0) : at], re.ASCII)
        for at in (text.rfind('"'), text.rfind("'"))
        if at >= 0
    )
    return has_open_quote or (not converts and bool(re.search(r"&#[0-9]+[A-Fa-f]", text)))


def events_of(case: dict[str, Any]) -> list[list[Any]]:
    # An older Python has no `scripting`, so the case loses it too.
    if "scripting" not in inspect.signature(HTMLParser).parameters:
        del case["scripting"]
    parser = HTMLParser(**{option: value for option, value in case.items() if option != "input"})
    events: list[list[Any]] = []

    def recorder(kind: str) -> Callable[..., None]:
        def record(*arguments: Any) -> None:
            if kind != "data":
                events.append([kind, *arguments, *parser.getpos()])
            elif events and events[-1][0] == "data":
                events[-1][1] += arguments[0]
            elif arguments[0]:
                events.append([kind, *arguments])

        return record

    for kind, handler in HANDLERS.items():
        setattr(parser, handler, recorder(kind))
    try:
        parser.feed(case["input"])
        parser.close()
    except (AssertionError, ValueError) as error:
        events.append(["raises", repr(error)])
    return events


if __name__ == "__main__":
    for line in sys.stdin.buffer:
        case = json.loads(line)
        if not differs_on_purpose(case["input"], case["convert_charrefs"]):
            events = events_of(case)
            print(json.dumps({**case, "events": events}))
