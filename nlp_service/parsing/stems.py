"""Lemmas, stems and inflections. Russian words are cut where their paradigm varies, as in the paper."""

from collections import Counter
from functools import cache, lru_cache

import regex
lazy from pymorphy3 import MorphAnalyzer
lazy from pymorphy3.analyzer import Parse as Analysis

from nlp_service.parsing.trees import Node
from nlp_service.records import Language

_RUSSIAN_WORD = regex.compile(r".*\p{Cyrillic}{2}")
_THOUSANDS = regex.compile(r"(?<=\d),(?=\d{3}\b)")
_DECIMAL_COMMA = regex.compile(r"(?<=\d),(?=\d)")
_VERBS = frozenset({"VERB", "INFN", "GRND", "PRTF", "PRTS"})
_PARTS_OF_SPEECH = {
    "NOUN": {"NOUN"},
    "PROPN": {"NOUN"},
    "ADJ": {"ADJF", "ADJS", "COMP"},
    "DET": {"ADJF", "NPRO"},
    "PRON": {"NPRO"},
    "VERB": _VERBS | {"PRED"},
    "AUX": _VERBS,
    "ADV": {"ADVB", "COMP", "PRED"},
    "NUM": {"NUMR"},
    "ADP": {"PREP"},
    "PART": {"PRCL"},
    "CCONJ": {"CONJ"},
    "SCONJ": {"CONJ"},
}
_ENDING = regex.compile(r"[аеиоуыэюяйь]{0,2}(?:ся)?|(?:[аеиоуыя]|[ое]ва|ну)?т[ьи](?:с[яь])?")
_NUMBERS = {
    name: str(number)
    for names in (
        "zero one two three four five six seven eight nine ten",
        "ноль один два три четыре пять шесть семь восемь девять десять",
    )
    for number, name in enumerate(names.split())
}
_CASES = {"Nom": "nomn", "Gen": "gent", "Dat": "datv", "Acc": "accs", "Ins": "ablt", "Loc": "loct"}


def analyse(node: Node, language: Language) -> tuple[str, str, str | None]:
    """A token's lemma, stem and inflection. An English stem is the lemma, with no inflection.

    >>> analyse(Node("обучающей", "", "ADJ", {}, None, "amod", 0, 9), "ru")[1:]
    ('обучающ', 'ей')
    >>> analyse(Node("Bulbs", "bulb", "NOUN", {}, None, "nsubj", 0, 5), "en")
    ('bulb', 'bulb', None)
    """
    form = node.text.lower()
    if language == "en":
        lemma = node.lemma.lower() or form
        return lemma, _NUMBERS.get(lemma) or _THOUSANDS.sub("", lemma), None
    if not _RUSSIAN_WORD.fullmatch(form):
        return form, _DECIMAL_COMMA.sub(".", form), ""
    return _analyse_russian(form, node.pos, _CASES.get(node.features.get("Case", "")))


@cache
def morphology() -> MorphAnalyzer:
    """The Russian dictionary."""
    return MorphAnalyzer()


@lru_cache(maxsize=100_000)
def _analyse_russian(form: str, pos: str, case: str | None) -> tuple[str, str, str]:
    expected = _PARTS_OF_SPEECH.get(pos, set())
    analysis = max(
        morphology().parse(form),
        key=lambda option: (option.tag.POS in expected, case is not None and case in option.tag.grammemes),
    )
    lemma = _without_yo(analysis.normal_form)
    if lemma in _NUMBERS:
        return lemma, _NUMBERS[lemma], ""
    stem = lemma if pos in ("PRON", "DET") else _stem(analysis)
    return lemma, stem, form[_shared_length(form, stem) :]


def _stem(analysis: Analysis) -> str:
    """The longest beginning of the paradigm's forms, overlooking one that alternates (ошибок, привожу)."""
    paradigm = [option for option in analysis.lexeme if _same_paradigm(option, analysis)] or [analysis]
    forms = {_without_yo(option.word) for option in paradigm}
    first = _without_yo(paradigm[0].word)
    beginnings = Counter(form[:length] for form in forms for length in range(1, len(form) + 1))
    enough = len(forms) - (len(forms) > 4)
    stem = max(
        (start for start, count in beginnings.items() if count >= enough),
        key=lambda start: (len(start), start),
        default="",
    )
    # Forms with little in common (день, дня; забыть, забуду) would share a stem with unrelated words.
    shortest = 4 if paradigm[0].tag.POS == "INFN" else min(3, len(first) - 1)
    if len(stem) < shortest or (first.startswith(stem) and not _ENDING.fullmatch(first, len(stem))):
        return first
    # The paper reads a quality made from a participle as a form of it: заниженн-ость.
    return stem.removesuffix("ост") if stem.endswith("нност") else stem


def _same_paradigm(option: Analysis, analysis: Analysis) -> bool:
    """Participles decline on their own; rare and comparative forms say nothing of the usual stem."""
    tag, own = option.tag, analysis.tag
    if tag.grammemes & {"Infr", "Arch", "Abbr", "Erro", "Dist", "V-be", "V-en", "V-ie", "V-bi"}:
        return False
    if own.POS in ("PRTF", "PRTS"):
        return bool((tag.POS, tag.tense, tag.voice) == (own.POS, own.tense, own.voice))
    if own.POS in _VERBS:
        return tag.POS in ("VERB", "INFN")
    if own.POS in ("ADJF", "ADJS", "COMP"):
        return tag.POS == "ADJF" and ("Supr" in tag.grammemes) == ("Supr" in own.grammemes)
    return True


def _shared_length(one: str, other: str) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )


def _without_yo(word: str) -> str:
    return word.replace("ё", "е")
