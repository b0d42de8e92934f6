"""Search terms: the stems of a text's words, cut without a parser so that saving never waits for one."""

import re
import unicodedata
from functools import lru_cache

lazy import snowballstemmer

# Stress marks, soft hyphens and zero-width spaces, which would cut a word in two.
INSIDE_WORDS = dict.fromkeys([0x300, 0x301, 0xAD, 0x200B])
FUNCTION_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a an and are as at be been by do does for from has have how if in into is it its no not of on or s
        than that the their there these they this to was were what when which who why will with
        а без бы был была были было в во все да для до его ее если же за и из или их к как ко ли на над не
        ни но о об он она они оно от по под при с со так то у чем что это""",
    )
)


def terms(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", text).translate(INSIDE_WORDS).casefold().replace("ё", "е")
    words = re.findall(r"[^\W_]{1,64}", plain)
    return list(dict.fromkeys(_stem(word) for word in words if word not in FUNCTION_WORDS))


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    # A stemmer holds state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english" if word.isascii() else "russian").stemWord(word)) or word
