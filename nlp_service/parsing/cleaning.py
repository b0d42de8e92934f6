"""Bring typed text to the form that parsers were trained on, remembering where each character was."""

import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from nlp_service.records import Language

LONGEST_PASSAGE = 2000

_LATIN, _CYRILLIC = "aceopxyABCEHKMOPTX", "асеорхуАВСЕНКМОРТХ"
_TO_CYRILLIC = str.maketrans(_LATIN + "ëË", _CYRILLIC + "еЕ")
_TO_LATIN = str.maketrans(_CYRILLIC, _LATIN)
_PLAIN = str.maketrans("ёЁѐѝ’‘ʼ‐‑", "еЕеи'''--")
_CHANGED = regex.compile(
    r"(?P<space>\s{2,}|[^\S ])"
    r"|(?P<run>([.!?])\3+)"
    r"|(?P<marked>\p{L}\p{M}+|[\ufb00-\ufb06\uff01-\uff5e])"  # with ligatures and full-width forms
    r"|[\p{Cf}\p{Cc}\p{Cs}]|(?<!\S)[-•](?=\p{L}{3})"  # invisible characters, and a bullet with no space
)
_WORD = regex.compile(r"\p{L}+")
_IS_LATIN, _IS_CYRILLIC = regex.compile(r"\p{Latin}"), regex.compile(r"\p{Cyrillic}")
# A line that goes on in lower case was only wrapped. The lines of a list, and paragraphs, stand alone.
_LINE_BREAK = regex.compile(r"[\n\r\u2028\u2029](?![^\S\n]*\p{Ll}(?![.)]))(?<!\r)|\n\s*\n")
_BULLET = regex.compile(r"\s*(?:(?:[-–—*•·]|\d{1,2}[.)]|\p{L}\))\s+)?")
# Too long a passage is cut after a sentence, or else after a word, or else anywhere.
_PIECE = regex.compile(
    "|".join(rf".{{1,{LONGEST_PASSAGE}}}{end}" for end in (r"(?:\Z|(?<=[.!?]\s))", r"(?<=\s)", "")),
    regex.DOTALL,
)


@dataclass(frozen=True)
class Passage:
    """Cleaned text, and for each of its characters and for its end, the place in the typed text."""

    text: str
    places: tuple[int, ...]


def clean_text(text: str, language: Language) -> str:
    """Text without stress marks, ё, invisible characters, runs of dots or look-alike foreign letters.

    >>> clean_text("Пeреобуче́ние  ведёт к oшибке...", "ru")
    'Переобучение ведет к ошибке.'
    """
    return _clean(text, 0, language).text.strip()


def passages(text: str, language: Language) -> Iterator[Passage]:
    """The cleaned parts of a text that are parsed apart: paragraphs and list items, of bounded length.

    >>> [passage.text for passage in passages("Two causes:\\n- heat\\n- a long\\nwire", "en")]
    ['Two causes:', 'heat', 'a long wire']
    """
    start = 0
    for end in [*(found.end() for found in _LINE_BREAK.finditer(text)), len(text)]:
        bullet = _BULLET.match(text, start, end)
        for piece in _PIECE.finditer(text, bullet.end() if bullet else start, end):
            passage = _clean(piece.group(), piece.start(), language)
            if stripped := passage.text.strip():
                first = passage.text.index(stripped[0])
                yield Passage(stripped, passage.places[first : first + len(stripped) + 1])
        start = end


def _clean(text: str, offset: int, language: Language) -> Passage:
    parts: list[str] = []
    places: list[int] = []
    done = 0
    for found in _CHANGED.finditer(text):
        if found["marked"]:
            new = unicodedata.normalize("NFKC", found.group())
            new = "".join(character for character in new if not unicodedata.combining(character))
        else:
            new = " " if found["space"] else found.group()[0] if found["run"] else ""
        parts += text[done : found.start()], new
        places += *range(done, found.start()), *[found.start()] * len(new)
        done = found.end()
    places += range(done, len(text) + 1)
    cleaned = ("".join(parts) + text[done:]).translate(_PLAIN)
    if _IS_LATIN.search(cleaned) and _IS_CYRILLIC.search(cleaned):
        cleaned = _WORD.sub(lambda word: _in_one_alphabet(word.group(), language), cleaned)
    return Passage(cleaned, tuple(place + offset for place in places))


def _in_one_alphabet(word: str, language: Language) -> str:
    cyrillic, latin = word.translate(_TO_CYRILLIC), word.translate(_TO_LATIN)
    could_be_cyrillic, could_be_latin = not _IS_LATIN.search(cyrillic), not _IS_CYRILLIC.search(latin)
    if language == "en":
        return latin if could_be_latin else cyrillic if could_be_cyrillic else word
    # Russian texts name things in Latin letters (x, CO, pH), but a lone "c" or "o" is a preposition.
    if not _IS_CYRILLIC.search(word) and word not in ("c", "o"):
        return word
    return cyrillic if could_be_cyrillic else latin if could_be_latin else word
