"""Signs that part of a wrong answer is right. The models let one wrong part condemn the whole."""

from itertools import pairwise

import regex

from nlp_service.marking.evidence import Evidence
from nlp_service.marking.features import CONTENT, changes_number, content_stems, share
from nlp_service.marking.prepared import Part, PreparedKey
from nlp_service.parsing import Parse

_BETWEEN_PARTS = regex.compile(r"[.;?!]\s|\n|\b(?:and|but|while|whereas|because|и|а|но|потому что|так как)\b")
# The share of a part's own terms that an answer must have.
_COVERED = 0.6


def may_be_half_right(key: PreparedKey, reference: Part, evidence: Evidence) -> bool:
    """Whether the reference says several things, and the answer may give one of them."""
    asked = content_stems(key.question.parse)
    wanted, given = content_stems(reference.parse) - asked, content_stems(evidence.parse) - asked
    quantities = _quantities(reference.parse) | _quantities(evidence.parse)
    if changes_number(key, evidence.text.words, reference.text.words):
        # Whatever is said beside the wrong number may be right, in any words.
        if wanted - quantities and given - quantities:
            return True
    elif wanted - quantities and any(stem[:1].isdigit() for stem in wanted & given):
        return True
    parts = [terms for each in _parts(reference) if (terms := each - asked)]
    return len(parts) > 1 and any(share(terms, given) >= _COVERED for terms in parts)


def shares_a_term(key: PreparedKey, evidence: Evidence) -> bool:
    """Whether the answer has a term of a right answer that is in neither the question nor a misconception."""
    right = content_stems(*(part.parse for part in key.answers))
    others = content_stems(*(part.parse for part in (key.question, *key.wrong)))
    return bool(content_stems(evidence.parse) & right - others)


def _parts(reference: Part) -> list[set[str]]:
    text = reference.text.normal
    edges = [0, *(found.end() for found in _BETWEEN_PARTS.finditer(text)), len(text)]
    terms = [word for word in reference.parse.words if word.pos in CONTENT]
    return [{word.stem for word in terms if start <= word.start < end} for start, end in pairwise(edges)]


def _quantities(parse: Parse) -> set[str]:
    """The numbers, and the word after each, which is mostly its unit."""
    stems = [word.stem for word in parse.words]
    return {
        stem for number, after in pairwise([*stems, ""]) if number[:1].isdigit() for stem in (number, after)
    }
