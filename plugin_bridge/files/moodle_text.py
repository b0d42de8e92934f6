"""Moodle's texts: the HTML that it stores, and the summaries of questions that its reports print."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

lazy from lxml.etree import HTMLParser

from plugin_bridge.files import cells

BLOCKS = "p", "div", "br", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6"
BREAKS = dict.fromkeys(BLOCKS, "\n") | {"td": " ", "th": " "}
ATTACHMENT = re.compile(r"\.\w{1,5} \(\d[\d.,]*\s?(?:[KMG]B|bytes|[КМГ]?б(?:айт)?)\)$", re.IGNORECASE)
CHOICES = re.compile(r"\{([^{}]*)\}")
MARKUP = re.compile(r"\[\d+\]|[\s_*^]")


class _Text:
    """A target for lxml's parser, which builds no tree and so has no limit on nesting."""

    def __init__(self) -> None:
        self.parts: list[str] = []
        self.hidden = False

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self.hidden = tag in ("script", "style")
        if tag == "img" and attributes.get("alt"):
            self.parts.append(f"[{attributes['alt']}]")
        self.parts.append("^" if tag == "sup" else BREAKS.get(tag, ""))

    def end(self, tag: str) -> None:
        self.hidden = False
        self.parts.append(BREAKS.get(tag, ""))

    def data(self, text: str) -> None:
        if not self.hidden:
            self.parts.append(text.replace("\n", " "))

    def close(self) -> str:
        lines = (" ".join(line.split()) for line in "".join(self.parts).split("\n"))
        return "\n".join(filter(None, lines))


def plain_text(html: str) -> str:
    """The text of a piece of HTML, with a line for each paragraph, list item and table row."""
    parser = HTMLParser(target=_Text(), encoding="utf-8", huge_tree=True)  # type: ignore[arg-type]
    parser.feed(f"<body>{html}".encode(errors="replace"))
    return str(parser.close())


def lists_attachments(response: str) -> bool:
    """Moodle ends the summary of an essay with its files, as in ``Attachments: graph.png (12.5 KB)``."""
    return bool(ATTACHMENT.search(response[-300:]))


def comparable(text: str) -> str:
    """A text without what Moodle's summaries add: capitals for bold, _ for italics, bullets and links."""
    return MARKUP.sub("", cells.keyword(text).partition("links: ------")[0])


@dataclass(frozen=True)
class Summary:
    """A question as the Responses report prints it, with each student's shuffled choices sorted."""

    text: str
    stem: str
    options: tuple[str, ...] = ()


def read_summary(printed: str) -> Summary:
    """Multiple choice prints as ``stem: a; b; c``, and matching as ``stem {a; b} -> {c; d}``."""
    if "} -> {" in printed or "]] -> {" in printed or (CHOICES.search(printed) and "\n: " not in printed):
        text = CHOICES.sub(
            lambda choices: "{" + "; ".join(_sorted(choices[1].replace(" / ", "; "))) + "}", printed
        )
        if "-> {" in text:
            return Summary(text, re.split(r" \{|; \[\[", text)[0].strip())
        printed = text
    stem, colon, listed = printed.partition("\n: ") if "\n: " in printed else printed.rpartition(": ")
    if not colon or "; " not in listed:
        return Summary(printed, printed)
    options = _sorted(listed)
    return Summary(f"{stem.strip()}: {'; '.join(options)}", stem.strip(), options)


def _sorted(listed: str) -> tuple[str, ...]:
    return tuple(sorted(" ".join(part.split()) for part in listed.split("; ")))
