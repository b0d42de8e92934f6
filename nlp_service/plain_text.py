"""An answer as plain text, and its sentences."""

import html
import re
from collections import Counter
from html.parser import HTMLParser

# Only the tags that editors write: in "vector<int>" and "a<b and c>d" the brackets are the answer.
_EDITOR_TAG = re.compile(
    r"</(?:p|div|span|b|i|u|s|em|strong|ul|ol|li|sub|sup|table|t[dhr]|h[1-6]|pre|code|a|font|blockquote|script)>"
    r"|<(?:br|hr|p) ?/?>|<(?:img|video|audio|p|div|span)\s+[\w-]+=",
    re.IGNORECASE,
)
_EMBEDDED = re.compile(r"<(?:img|video|audio|object|iframe)\s", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:nbsp|amp|lt|gt|quot|[lr][sda]quo|[mn]dash|#\d{1,6}|#x[0-9a-fA-F]{1,5});")
# Python refuses to read a number of thousands of digits.
_ENDLESS_ENTITY = re.compile(r"&#\d{100,};?")
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_BLOCKS = ("p", "div", "br", "li", "tr", "pre", "blockquote", "h1", "h2", "h3", "h4", "h5", "h6")
_HIDDEN = ("script", "style", "s", "del", "strike")
_OPENING = dict.fromkeys(_BLOCKS, "\n") | {"sup": "^", "td": " ", "th": " "}
_CLOSING = _OPENING | {"sup": ""}
_NOT_AN_END = (
    r"(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\bvs\.)(?<!\bdr\.)(?<!\bт\.е\.)(?<!\bт\.к\.)"
    r"(?<!\b[тгс]\.)(?<!\bт\. [ек]\.)(?<!^\d\.)(?<!^\d\d\.)"
)
_SENTENCE_BREAK = re.compile(rf"(?<=[.!?…]){_NOT_AN_END}\s+|\s*\n\s*", re.IGNORECASE | re.MULTILINE)


class _VisibleText(HTMLParser):
    """Reads tags as a stream. A parser that builds a tree drops what is nested deeply or follows the end."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._open: list[str] = []
        self._counts = Counter[str]()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._open.append(tag)
        self._counts[tag] += 1
        self.handle_data(_OPENING.get(tag, ""))

    def handle_endtag(self, tag: str) -> None:
        closed = None
        while self._counts[tag] and closed != tag:
            closed = self._open.pop()
            self._counts[closed] -= 1
        self.handle_data(_CLOSING.get(tag, ""))

    def handle_data(self, data: str) -> None:
        if not any(self._counts[tag] for tag in _HIDDEN):
            self.pieces.append(data)


def plain_text(text: str) -> str:
    """The words that a reader sees, with editor HTML removed and one line for each paragraph.

    >>> plain_text("<p>H<sub>2</sub>O &amp; salt</p><p>10<sup>3</sup>&nbsp;kg</p>")
    'H2O & salt\\n10^3 kg'
    >>> plain_text("A vector<int> grows.")
    'A vector<int> grows.'
    """
    text = _CONTROL.sub(" ", text)
    if _EDITOR_TAG.search(text):
        reader = _VisibleText()
        reader.feed(_ENDLESS_ENTITY.sub(" ", text))
        reader.close()
        text = "".join(reader.pieces)
    else:
        text = _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    lines = (" ".join(line.split()) for line in _CONTROL.sub(" ", text).splitlines())
    return "\n".join(line for line in lines if line)


def embeds_media(text: str) -> bool:
    """Whether editor HTML holds a picture or a recording, which marking cannot read.

    >>> embeds_media('<p>See <img src="graph.png"></p>')
    True
    """
    return bool(_EMBEDDED.search(text))


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence or line starts and ends. No parser is asked, so both parsers see the same.

    >>> sentence_spans("Salt, e.g. NaCl. It dissolves")
    [(0, 16), (17, 29)]
    """
    edges = [0, *(edge for gap in _SENTENCE_BREAK.finditer(text) for edge in gap.span()), len(text)]
    spans = zip(edges[::2], edges[1::2], strict=True)
    return [(start, end) for start, end in spans if any(map(str.isalnum, text[start:end]))]
