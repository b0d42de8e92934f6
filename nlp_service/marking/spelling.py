"""Slips of the keyboard in the key's words, mended without turning one term into another."""

from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA, Hamming

from nlp_service.encoders.encoder import load_tokenizer
from nlp_service.encoders.store import ENTAILMENT
from nlp_service.parsing.stems import morphology
from nlp_service.records import Language

SHORTEST = 5
# Terms that differ by one changed letter are mostly short, or differ in the ending: alkene, chlorite.
SHORTEST_WITH_CHANGED_LETTER = 8
ENDING = 3


class Speller:
    """Mends a word that is in no dictionary and is one slip away from a word of the key.

    >>> mend = Speller(["membrane", "sulfate", "export"], "en").mend
    >>> mend("memrbane"), mend("sulfite"), mend("expert")
    ('membrane', 'sulfite', 'expert')
    """

    def __init__(self, key_words: Iterable[str], language: Language) -> None:
        self._language = language
        self._written = {word for word in key_words if len(word) >= SHORTEST - 1}
        self._forms = sorted({form for word in self._written for form in _forms(word, language)})

    def mend(self, word: str) -> str:
        if len(word) < SHORTEST or word in self._written:
            return word
        near = process.extract(word, self._forms, scorer=OSA.distance, score_cutoff=1, limit=None)
        meant = [form for form, _, _ in near if _is_slip(word, form)]
        if not meant or word in meant or is_known(word, self._language):
            return word
        return min(meant, key=lambda form: (form not in self._written, form))


def is_known(word: str, language: Language) -> bool:
    """Whether a lower-case word is in the language's dictionary.

    >>> is_known("клетками", "ru"), is_known("клтека", "ru")
    (True, False)
    """
    if language == "ru":
        return bool(morphology().word_is_known(word))
    tokenizer = load_tokenizer(ENTAILMENT[language])
    return any(tokenizer.token_to_id(f"▁{form}") for form in (word, word.title(), word.upper()))


def _is_slip(word: str, meant: str) -> bool:
    if word[0] != meant[0]:
        return False
    if len(word) == len(meant) and Hamming.distance(word, meant) == 1:
        return len(word) >= SHORTEST_WITH_CHANGED_LETTER and word[-ENDING:] == meant[-ENDING:]
    return True


def _forms(word: str, language: Language) -> set[str]:
    if language == "en":
        return {word}
    return {word, *(form.word.replace("ё", "е") for form in morphology().parse(word)[0].lexeme)}
