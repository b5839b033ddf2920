#!/usr/bin/env python3
"""Writes months.txt, beside this script, from the Unicode CLDR as PyPI's `babel` has it."""

from pathlib import Path

import babel  # type: ignore[import-not-found, unused-ignore]

LANGUAGES = """
    af ar az be bg bn bs ca cs cy da de de_AT el en en_GB es et eu fa fi fr ga gl he hi hr hu hy id is it ka kk
    lt lv mk ms nl no pl pt ro ru sk sl sq sr sr_Latn sv sw ta th tr uk ur uz
"""


def names(locale: babel.Locale, month: int) -> list[str]:
    """The month's names that are one word of three letters or more."""
    forms = (locale.months[use][width][month] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
    words = {form.lower().rstrip(".").removeprefix("de ").removeprefix("d’") for form in forms}
    return sorted(word for word in words if len(word) >= 3 and not set(word) & set(" .0123456789"))


def main() -> None:
    source = f"Unicode CLDR {babel.core.get_cldr_version()}, under the Unicode License v3"
    lines = [f"# A language, and its names for each month. From {source}."]
    for language in LANGUAGES.split():
        months = (",".join(names(babel.Locale.parse(language), month)) for month in range(1, 13))
        lines.append(" ".join([language[:2], *months]))
    Path(__file__).with_name("months.txt").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
