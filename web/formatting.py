"""The small Markdown that chat, notes and handouts share. What it does not know stays as typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.token import Token

from web.direction import isolate
from web.markdown import MARKUP, opening_no_list

DEEPEST = 12
"""Past its own limit of 20, the parser would drop text. A list takes two levels."""
EXCERPT_LENGTH = 140
OPENING_LENGTH = 4 * EXCERPT_LENGTH
"""All that an excerpt reads."""

RULES = ("newline", "escape", "emphasis", "link", "autolink")
BLOCK_RULES = ("heading", "list", "blockquote", "hr")
WEB_ADDRESS = re.compile(r"https?://[^/]", re.IGNORECASE)
SCHEME = re.compile(r"(?<![a-z0-9])https?\Z", re.IGNORECASE)
# Brackets count only in pairs, and the sentence keeps its last marks.
AFTER_SCHEME = re.compile(
    r'://\w(?:[^\s<>()\[\]"“”«»—。、，；：！？（）「」]|\([^\s<>()]*\))*(?<![.,;:!?*_\'’…])'
)
STARS_IN_A_SUM = re.compile(r"(?<=[0-9A-Za-z)])\*+(?=[0-9A-Za-z(])")
# At a table, “+ 2 to hit”, “>10” and a lone “-” open no list or quote. A last backslash stays too.
NO_MARK = re.compile(r"^ *(?=\+|>[^\s>]|[-*#] *$)|\A(?=>+\Z)|(?<!\\)(?=\\$)", re.MULTILINE)
# “1847. A wet year” is no item of a list, whose margin would cut so long a number short.
LONG_NUMBER = re.compile(r"^[ >*-]*[0-9]{3,}(?=[.)](?: |$))", re.MULTILINE)
OPENS_A_BLOCK = re.compile(r"(?:>|-|\d+\.) ")
DIVIDER = "———"
"""For a rule, which Discord does not draw."""
EMPHASIS = {"em_open": "*", "em_close": "*", "strong_open": "**", "strong_close": "**"}


class _MarkdownParser(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        return bool(WEB_ADDRESS.match(url))

    def normalizeLinkText(self, link: str) -> str:  # noqa: N802
        """Decoded, an address could pass for another, or hold marks that turn text round."""
        return link


def _stars_in_a_sum(state: rules_inline.StateInline, silent: bool) -> bool:
    if not (stars := STARS_IN_A_SUM.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.pending += stars[0]
    state.pos = stars.end()
    return True


def _bare_address(state: rules_inline.StateInline, silent: bool) -> bool:
    """The parser stops at the colon, with the scheme among the text that it has gathered."""
    scheme = None if silent or state.linkLevel else SCHEME.search(state.pending[-6:])
    if not (scheme and (rest := AFTER_SCHEME.match(state.src, state.pos, state.posMax))):
        return False
    address, state.pending = scheme[0] + rest[0], state.pending[: -len(scheme[0])]
    link = state.push("link_open", "a", 1)
    link.attrs, link.info = {"href": state.md.normalizeLink(address)}, "auto"
    state.push("text", "", 0).content = address
    state.push("link_close", "a", -1)
    state.pos = rest.end()
    return True


def _too_deep(state: rules_block.StateBlock, first: int, last: int, silent: bool) -> bool:
    return state.level >= DEEPEST and rules_block.paragraph(state, first, last, silent)


_parser = _MarkdownParser("zero", {"breaks": True}).enable([*RULES, *BLOCK_RULES])
_parser.inline.ruler.before("emphasis", "stars_in_a_sum", _stars_in_a_sum)
_parser.block.ruler.before("blockquote", "too_deep", _too_deep)
_parser.inline.ruler.before("emphasis", "bare_address", _bare_address)
_parser.parse("a")  # it builds its chains of rules on first use, which is not safe among threads


def _parse(text: str) -> list[Token]:
    return _parser.parse(NO_MARK.sub(r"\g<0>\\", LONG_NUMBER.sub(r"\g<0>\\", text)))


@lru_cache(maxsize=256)
def as_html(text: str) -> SafeString:
    tokens = _parse(text)
    for at, token in enumerate(tokens):
        if token.type.startswith("heading"):  # under any heading of the page's own
            token.tag = "h3" if token.markup == "#" else "h4"
        elif token.type == "list_item_open" and token.info:  # “5.” after “1.” stays a five
            token.attrSet("value", int(token.info))
        elif token.type == "inline":
            if _reads_leftwards(token.content):
                tokens[at - 1].attrSet("dir", "rtl")
            for link in (each for each in token.children or () if each.type == "link_open"):
                link.attrs = {"href": link.attrs["href"], "target": "_blank", "rel": "noreferrer"}
    html = _parser.renderer.render(tokens, _parser.options, {})
    return SafeString(html.strip().replace("'", "&#x27;"))  # as Django escapes


def as_words(text: str) -> str:
    """On one line and with no marks, as a screen reader should say it."""
    return " ".join("".join(map(_words, _run_together(text))).split())


def excerpt(text: str) -> SafeString:
    """The opening words as HTML, on one line. Only emphasis is kept."""
    return _excerpt(text[:OPENING_LENGTH])


@lru_cache(maxsize=2048)
def _excerpt(opening: str) -> SafeString:
    html, room = [], EXCERPT_LENGTH
    for token in _run_together(opening):
        if token.type in EMPHASIS:
            html.append(f"<{'/' * (token.nesting < 0)}{token.tag}>")
        elif room >= 0:
            words = _words(token)
            html.append(format_html("{}…", words[:room]) if len(words) > room else escape(words))
            room -= len(words)
    return SafeString("".join(html).strip())


def as_markdown(text: str) -> str:
    """Written out afresh, so that a reader of full Markdown finds only what we found.

    A heading becomes a bold line, since the file or channel that takes this has its own.
    """
    lines: list[str] = []
    margins: list[str] = []  # for each open quote or item, what starts its next line
    tokens = _parse(text)
    for at, token in enumerate(tokens):
        if token.type == "blockquote_open":
            margins.append("> ")
        elif token.type == "list_item_open":
            margins.append(f"{token.info}. " if token.info else "- ")
        elif token.type in ("blockquote_close", "list_item_close"):
            if tokens[at - 1].nesting > 0:  # an empty item, as when someone says “18.”
                lines.append("".join(margins[:-1]) + opening_no_list(margins[-1].strip("> ")))
            margins.pop()
        elif token.type == "hr":
            lines.append("".join(margins) + DIVIDER)
            margins = _continued(margins)
        elif token.type == "inline":
            stars = "**" * (tokens[at - 1].type == "heading_open")
            for line in _marked_up(token.children or (), is_bold=bool(stars)).split("\n"):
                lines.append("".join(margins) + stars + isolate(opening_no_list(line)) + stars)
                margins = _continued(margins)
        is_closing = token.nesting < 0 or token.type == "hr"
        ends_a_block = is_closing and not token.hidden and "item" not in token.type
        if ends_a_block and lines and lines[-1].strip("> "):
            lines.append("".join(margins).rstrip())
        if ends_a_block and not margins and lines:
            lines[-1] = ""
    return "\n".join(lines).strip()


def after_label(label: str, text: str) -> str:
    """As Markdown. A list or a quote needs a line of its own."""
    body = as_markdown(text)
    return ("\n" if OPENS_A_BLOCK.match(body) else " ").join([label, body])


def _continued(margins: list[str]) -> list[str]:
    return [each if each == "> " else " " * len(each) for each in margins]


def _marked_up(tokens: Sequence[Token], *, is_bold: bool) -> str:
    parts: list[str] = []
    address, is_bare = "", False
    for token in tokens:
        if token.type == "link_open":
            address = str(token.attrs["href"]).replace("(", "%28").replace(")", "%29")
            is_bare = token.info == "auto"
            if not is_bare and parts and parts[-1].endswith("!"):  # or it would be a picture
                parts[-1] = f"{parts[-1][:-1]}\\!"
            parts.append(f"<{address}>" if is_bare else "[")
        elif token.type == "link_close":
            parts.append("" if is_bare else f"]({address})")
            is_bare = False
        elif token.type in EMPHASIS:
            parts += [] if is_bold else [EMPHASIS[token.type]]
        elif token.type != "text":
            parts.append("\n")
        elif token.content and not is_bare:
            parts.append(MARKUP.sub(r"\\\g<0>", token.content))
    return "".join(parts)


def _run_together(text: str) -> Iterator[Token]:
    for token in _parse(text):
        if token.type == "list_item_open" and token.info:
            yield Token("text", "", 0, content=f"{token.info}{token.markup} ")
        elif token.children:
            yield from token.children
            yield Token("softbreak", "", 0)


def _words(token: Token) -> str:
    return " " if token.type.endswith("break") else token.content


def _reads_leftwards(text: str) -> bool:
    directions = map(unicodedata.bidirectional, text)
    return next((each for each in directions if each in ("L", "R", "AL")), "L") != "L"
