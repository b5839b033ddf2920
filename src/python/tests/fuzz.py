"""Compares HTMLParser and the soup with CPython 3.14.8's, on random input: fuzz.py SECONDS [SEED]."""

import random
import sys
import time
import warnings

from bs4 import BeautifulSoup
from test_parser import Ours, Theirs, is_named_difference, run
from test_soup import fields

PIECES = [
    *"<<<>>&&#;=/!?-.'\" \t\n\r\f\0aAxX19éİΣ\u212a\udc80😀",
    *[
        "</",
        "<!",
        "<?",
        "<!--",
        "-->",
        "--!>",
        "<![CDATA[",
        "]]>",
        "<!doctype",
        "/>",
        "&#",
        "&#x",
        "&amp",
        "&lt;",
        "&not",
        "&#65",
        "&#x80;",
        "&#0;",
        "z",
    ],
    *[
        "<a",
        "<b",
        "</a>",
        "</b>",
        "<br>",
        "</br>",
        "<br/>",
        "<pre>",
        "</pre>",
        "<rt>",
        "<svg>",
        "</svg>",
        "<meta",
        "<raw>",
        "</end>",
        "<off>",
        "<on>",
    ],
    *(f"{start}{name}" for name in ("script", "title", "noscript", "textarea") for start in ("<", "</")),
    *["<script>", "</script>", "<title>", "</title>", "<style>", "</STYLE>", "<noscript>", "<plaintext>", "<template>"],
    *(" class=", " rel='a b'", ' id="', " charset=x", "w" * 33),
]


def steering(base):
    class Steering(base):
        def handle_starttag(self, tag, attrs):
            super().handle_starttag(tag, attrs)
            self.events.append(self.get_starttag_text())
            if tag == "raw":
                self.set_cdata_mode("end", escapable=len(self.events) % 3 == 0)
            elif tag in ("on", "off"):
                self._set_support_cdata(tag == "on")

    return Steering


def main():
    assert sys.version_info[:3] == (3, 14, 8), "html.parser changes between releases"
    warnings.simplefilter("ignore")
    deadline, rng = time.monotonic() + float(sys.argv[1]), random.Random(int(sys.argv[2]) if sys.argv[2:] else 0)
    ours, theirs, runs, named = steering(Ours), steering(Theirs), 0, 0
    while time.monotonic() < deadline:
        text = "".join(rng.choices(PIECES, k=rng.choice([3, 8, 20, 80])))
        cuts = sorted(rng.choices(range(len(text) + 1), k=rng.choice([0, 1, 3, len(text)])))
        chunks = [text[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
        options = {"convert_charrefs": rng.random() < 0.5, "scripting": rng.random() < 0.5}
        if run(ours(**options), chunks) != run(theirs(**options), chunks):
            assert is_named_difference(chunks, options["convert_charrefs"]), (chunks, options)
            named += 1
        # bs4 itself raises for a surrogate in what could be a file's name.
        if runs % 4 == 0 and "<" in text and not is_named_difference([text], False):
            assert fields(BeautifulSoup(text, "tagstream")) == fields(BeautifulSoup(text, "html.parser")), ascii(text)
        runs += 1
    print(f"{runs} inputs; {named} met a difference that the manual names")


if __name__ == "__main__":
    main()
