"""Importing this registers a tree builder: `BeautifulSoup(page, "tagstream")` gives `html.parser`'s soup."""

import sys
from collections.abc import Iterator
from typing import Any

import bs4
from bs4 import element
from bs4.builder import builder_registry
from bs4.builder._htmlparser import BeautifulSoupHTMLParser, HTMLParserTreeBuilder
from bs4.dammit import EncodingDetector

from tagstream import HTMLParser, _native

__all__ = ["TagstreamTreeBuilder"]

# The encodings that Python's codecs know by another name than the Encoding Standard's.
_CODECS = {"iso-8859-8-i": "iso-8859-8", "windows-874": "cp874", "x-mac-cyrillic": "mac-cyrillic"}


class TagstreamTreeBuilder(HTMLParserTreeBuilder):
    """Takes the same arguments as bs4's builder for `html.parser`."""

    NAME = "tagstream"
    # With "html" among these, importing this module would change the soups of all other code.
    features = (NAME,)

    def prepare_markup(
        self,
        markup: str | bytes,
        user_specified_encoding: str | None = None,
        document_declared_encoding: str | None = None,
        exclude_encodings: Any = None,
    ) -> Iterator[tuple[str, str | None, str | None, bool]]:
        if isinstance(markup, str):
            yield markup, None, None, False
            return
        page = bytes(memoryview(markup))
        text, encoding, is_malformed = _decode(page, user_specified_encoding)
        if encoding == "replacement" or encoding in (name.lower() for name in exclude_encodings or ()):
            yield from super().prepare_markup(page, user_specified_encoding, exclude_encodings=exclude_encodings)
        else:
            yield text, encoding, EncodingDetector.find_declared_encoding(page, is_html=True), is_malformed

    def feed(self, markup: Any, _parser_class: type[BeautifulSoupHTMLParser] | None = None) -> None:
        if _parser_class:
            super().feed(markup, _parser_class)
            return
        assert self.soup is not None
        arguments, keywords = self.parser_args
        # Before 4.13, the parser was given its soup afterwards.
        parser = _Parser(*[self.soup] * _TAKES_SOUP, *arguments, **keywords)
        parser.soup, parser.max_held = self.soup, sys.maxsize
        if _knows_fields and self._is_plain():
            _native.build_soup(markup, _Rules(self, parser))
        else:
            parser.feed(markup)
            parser.close()

    def _is_plain(self) -> bool:
        """Whether no code of the caller's would run, or be passed over, as the soup is built."""
        assert self.soup is not None
        return (
            type(self) is TagstreamTreeBuilder
            and type(self.soup) is bs4.BeautifulSoup
            and not (self.soup.parse_only or self.soup.element_classes)
            and self.parser_args == ([], {"convert_charrefs": False})
            and self.attribute_dict_class is element.AttributeDict
            and self.attribute_value_list_class is element.AttributeValueList
            and self.string_containers == self.DEFAULT_STRING_CONTAINERS
            and all(isinstance(names, set | list | tuple) for names in (self.cdata_list_attributes or {}).values())
        )


def _decode(page: bytes, given: str | None) -> tuple[str, str, bool]:
    """The text of `page`, its encoding, and whether any bytes were malformed."""
    try:
        text = page.decode(given or "")
        return text.removeprefix("\ufeff"), str(given).lower(), False
    except UnicodeDecodeError:
        return page.decode(str(given), "replace").removeprefix("\ufeff"), str(given).lower(), True
    except LookupError:
        text, name, is_malformed = _native.decode(page)
        name = (name or "utf-8").lower()
        return text, _CODECS.get(name, name), is_malformed


class _Parser(BeautifulSoupHTMLParser, HTMLParser):
    """bs4's own handlers, on our parser."""

    @classmethod
    def _warn(cls, stacklevel: int = 0) -> None:
        # bs4 counts on the depth of CPython's parser to find the caller.
        frame, stacklevel = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") in ("tagstream", "bs4", "bs4.builder"):
            frame, stacklevel = frame.f_back, stacklevel + 1
        super()._warn(stacklevel + 1)


class _Rules:
    """What the native builder needs of bs4. It asks once for each name on a page."""

    tag = element.Tag
    plain_string = element.NavigableString
    comment = element.Comment
    cdata = element.CData
    doctype = element.Doctype
    instruction = element.ProcessingInstruction

    def __init__(self, builder: TagstreamTreeBuilder, parser: _Parser) -> None:
        self.builder, self.parser, self.soup = builder, parser, parser.soup
        self.attributes, self.words = builder.attribute_dict_class, builder.attribute_value_list_class
        self.counts_lines = builder.store_line_numbers

    def describe(self, name: str) -> tuple[dict[str, object], list[str], bool, bool, type | None]:
        """An element's common fields and lists of words, whether it is void or keeps spaces, and its text's class."""
        builder = self.builder
        self.parser._root_tag_encountered(name)
        self.soup.open_tag_counter[name] = 0
        is_void = builder.can_be_empty_element(name)
        fields = {
            "parser_class": bs4.BeautifulSoup,
            "name": name,
            "namespace": None,
            # bs4 never writes to this, and its builder for lxml shares one too.
            "_namespaces": {},
            "prefix": None,
            "attribute_value_list_class": self.words,
            "known_xml": builder.is_xml,
            "hidden": False,
            "can_be_empty_element": is_void,
            "cdata_list_attributes": builder.cdata_list_attributes,
            "preserve_whitespace_tags": builder.preserve_whitespace_tags,
            "interesting_string_types": element.Tag.MAIN_CONTENT_STRING_TYPES,
        }
        lists = builder.cdata_list_attributes or {}
        word_lists = [*lists.get("*", ()), *(lists.get(name) or ())]
        return (
            fields,
            word_lists,
            is_void,
            name in builder.preserve_whitespace_tags,
            builder.string_containers.get(name),
        )

    def reference(self, name: str) -> str:
        if name.startswith("#"):
            self.parser.handle_charref(name[1:])
        else:
            self.parser.handle_entityref(name)
        text, self.soup.current_data = "".join(self.soup.current_data), []
        return text

    def note_instruction(self, text: str) -> None:
        self.parser._document_might_be_xml(text)

    def note_encoding(self, meta: element.Tag) -> None:
        self.builder.set_up_substitutions(meta)


def _fields(soup: bs4.BeautifulSoup) -> list[object]:
    """Every field of every node of `soup`, with numbers for the nodes."""
    nodes: list[Any] = [soup]
    for node in nodes:
        nodes.extend(vars(node).get("contents", ()))
    numbers = {id(node): number for number, node in enumerate(nodes)}

    def plain(value: object) -> object:
        if id(value) in numbers:
            return numbers[id(value)]
        if isinstance(value, list):
            return type(value), [plain(item) for item in value]
        if isinstance(value, dict):
            return type(value), {key: plain(item) for key, item in value.items()}
        return type(value), value

    return [
        (type(node), isinstance(node, str) and str(node), plain(vars(node) | {"builder": None, "parse_only": None}))
        for node in nodes
    ]


def _builds_the_same() -> bool:
    """Whether the native builder agrees with the installed bs4's handlers, on a page with each of their rules."""
    page = (
        "<!DOCTYPE html><?pi><meta charset=x><p class='a b' id=c id>&amp;&#150;<br>a</br>b<br><br/>c</br>"
        "<!----> \n <pre> \n <b/></p></i><![CDATA[d]]><template><i>e</i><script>f</script>g"
    )
    try:
        direct = bs4.BeautifulSoup(page, builder=TagstreamTreeBuilder)
        ordinary = bs4.BeautifulSoup(page, builder=type("Ordinary", (TagstreamTreeBuilder,), {}))
        return _fields(direct) == _fields(ordinary)
    except (AttributeError, TypeError):
        return False


_VERSION = tuple(int(part) for part in bs4.__version__.split(".")[:2])
_TAKES_SOUP = _VERSION >= (4, 13)
_knows_fields = _VERSION == (4, 15)
_knows_fields = _knows_fields and _builds_the_same()
builder_registry.register(TagstreamTreeBuilder)
