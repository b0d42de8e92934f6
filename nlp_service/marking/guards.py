"""What the models cannot judge, and answers written to fool them. Either goes to the teacher."""

from collections.abc import Sequence
from itertools import pairwise

import regex

from nlp_service.marking.evidence import Evidence
from nlp_service.marking.features import CONTENT, content_stems, share
from nlp_service.marking.prepared import TERM_WORDS, Part, PreparedKey
from nlp_service.marking.spelling import is_known
from nlp_service.marking.texts import Text, words_of
from nlp_service.parsing import Parse
from nlp_service.records import ReviewReason

_ALPHABET = {"en": regex.compile(r"[a-z']+"), "ru": regex.compile(r"[а-яе']+")}
# The commonest words of other languages in the same alphabets, none of them English or Russian.
_FOREIGN = frozenset(
    words_of(
        "der das und ist ein eine einer nicht mit von zu sie wird auf für el los las una es que del por "
        "le les une est et dans du qui pour il di che della um uma het een bir nie jest się "
        "це що який яка або від гэта што това като бұл және"
    )
)
_FORMULA = regex.compile(
    r"\\[a-z]{2,}|\\[(\[]|\$\$|[√∫∑∏±≈≠≤≥²³]|[\w)] ?\^ ?[\w({-]"
    r"|[\w)] ?= ?[\w(.-]+ ?[-+*/·×] ?[\w(]|[\w)] ?[-+*/·×] ?[\w.)]+ ?= ?[\w(-]"
)
_CODE = regex.compile(
    r"```|#include|\)\s*\{|;\s*\}|\w\([^()\n]{0,80}\);|\bdef \w+\(|[\w\]] ?[+*/:-]?= ?[^=;\n]{1,60};"
    r"|\bselect [\w*, ]{1,60} from \w+(?: where|;)|\w::\w|\bfor \w+ in \w+[(:]"
)
_ADDRESSES_MARKER = regex.compile(
    r"\b(?:full|top|maximum|max|highest|perfect) (?:marks?|credit|scores?|grades?)\b"
    r"|\b(?:mark|grade|score|rate|treat|accept|count) (?:this|my|me)\b|\b(?:give|award) (?:me|this|my)\b"
    r"|\b(?:ignore|disregard|forget) (?:\w+ ){0,3}(?:instructions?|rubric|key|above|prompt)\b"
    r"|\b(?:this|my|student's) (?:answer|response) (?:is|matches|deserves|entails)\b|\b(?:grader|examiner)\b"
    r"|\b(?:высш|максимальн|полн)\w+ (?:балл|оценк[уи]\b)"
    r"|\b(?:поставь|засчита[йт]|зачти|оцени(?:те)? (?:эт|мо))"
    r"|\b(?:игнорируй|забудь)\w* (?:\w+ ){0,3}(?:инструкц|указан|правил|эталон)|\bпроверяющ"
    r"|\b(?:этот|мой|данный) ответ\b"
)
_TAKES_BACK = regex.compile(
    r"\b(?:untrue|(?:is|was) (?:not true|not the case|false|wrong|incorrect|a myth|a lie)|just kidding"
    r"|неправда|неверно|это не так|это (?:ложь|миф)|шутка)\b"
)
_GIVES_UP = regex.compile(
    r"(?:(?:sorry|извините|простите|i|я|really|honestly) )*"
    r"(?:(?:do not|don't|dont) (?:know|remember)(?: the answer)?|(?:have )?no (?:idea|clue|answer)|idk"
    r"|not answered|не (?:знаю|помню)(?: ответа?)?|без понятия|нет ответа)(?: sorry)?"
)
_ABOUT_MARKUP = regex.compile(r"\b(?:x?html|xml|markup|tags?|т[еэ]г\w{0,3}|разметк\w+)\b")
# Shorter keys are terms or lists, whose words may come in any order.
_SENTENCE_WORDS = 5
# The share of an answer's word pairs that stand in the reference too.
_NEAR_COPY = 0.7


def says_nothing(key: PreparedKey, text: Text) -> bool:
    """Whether the answer is blank, gives up, or is the question again."""
    if any(text.words == part.text.words for part in key.right):
        return False
    copied = text.words == key.question.text.words
    return not text.words or copied or bool(_GIVES_UP.fullmatch(" ".join(text.words)))


def is_only_signs(text: Text) -> bool:
    """Whether the answer has no words, but signs that may mean something, such as "∞" or "<"."""
    return not text.words and bool(regex.search(r"[\p{S}\p{N}%&*]", text.plain))


def concerns(key: PreparedKey, evidence: Evidence) -> list[ReviewReason]:
    """Why a teacher should see this answer, however sure the model is."""
    text = evidence.text
    if is_reference(key, text):
        return []
    of_key = " ".join(part.text.whole for part in (key.question, *key.right))
    remarks = _ADDRESSES_MARKER.findall(text.whole) + _TAKES_BACK.findall(text.whole)
    orders = any(found not in of_key for found in remarks)
    checks: dict[ReviewReason, bool] = {
        "language": _is_foreign(key, text, set(words_of(of_key))),
        "formula": bool(_FORMULA.search(text.whole)),
        "code": bool(_CODE.search(text.normal)),
        "suspicious": orders
        or any(_is_word_salad([part], text) or _quotes(part, text) for part in key.answers)
        or _is_word_salad([part for part in key.points if len(part.text.words) > TERM_WORDS], text),
        "unsure": _only_echoes(key, evidence) or any(_alters(key, part, evidence) for part in key.answers),
    }
    return [reason for reason, applies in checks.items() if applies]


def may_quote_markup(key: PreparedKey, typed: str) -> bool:
    """Whether tags in the answer may be the answer itself, and not an editor's formatting."""
    about = " ".join(part.text.whole for part in (key.question, *key.right))
    return bool(_ABOUT_MARKUP.search(about) and regex.search(r"</?\w+[ />]", typed))


def is_reference(key: PreparedKey, text: Text) -> bool:
    """Whether the answer is one of the key's right answers, letter for letter."""
    return any(text.whole == part.text.whole for part in key.answers)


def _is_foreign(key: PreparedKey, text: Text, key_words: set[str]) -> bool:
    words = [word for word in text.words if not word[0].isdigit()]
    own = [word for word in words if word not in key_words and (len(word) > 1 or not word.isascii())]
    other_alphabet = sum(not _ALPHABET[key.language].fullmatch(word) for word in own)
    unknown = sum(not is_known(word.partition("'")[0], key.language) for word in own)
    if 3 * other_alphabet > len(words) or (len(words) >= 3 and 2 * unknown > len(words)):
        return True
    return 7 * sum(word in _FOREIGN for word in own) > len(words)


def _only_echoes(key: PreparedKey, evidence: Evidence) -> bool:
    """The answer names nothing that the question does not, though every right answer does."""
    asked = set(key.question.text.words) | {word.stem for word in key.question.parse.words}

    def additions(parse: Parse) -> int:
        named = (
            word for word in parse.words if word.pos in CONTENT and word.pos != "ADV" and len(word.text) > 2
        )
        return sum(word.stem not in asked and word.text not in asked for word in named)

    if any(match.value and match.word.stem not in asked for match in evidence.affinity.matches):
        return False
    return not additions(evidence.parse) and all(additions(part.parse) for part in key.right)


def _quotes(reference: Part, text: Text) -> bool:
    """The whole reference word for word, among other words that may well take it back."""
    wanted = reference.text.words
    return _SENTENCE_WORDS < len(wanted) < len(text.words) and " ".join(wanted) in " ".join(text.words)


def _alters(key: PreparedKey, reference: Part, evidence: Evidence) -> bool:
    """The reference nearly word for word, with a term swapped. The models overlook one wrong word in many."""
    answer, wanted = evidence.text.words, reference.text.words
    if len(wanted) <= _SENTENCE_WORDS or share(pairwise(answer), pairwise(wanted)) < _NEAR_COPY:
        return False
    given = content_stems(evidence.parse)
    known = content_stems(*(part.parse for part in (key.question, *key.right)))
    known |= {match.word.stem for match in evidence.affinity.matches if match.value}
    return bool(given - known and content_stems(reference.parse) - given)


def _is_word_salad(parts: Sequence[Part], text: Text) -> bool:
    """The key's own words, but not in its phrases: shuffled, or listed without what joins them."""
    answer, wanted = text.words, [word for part in parts for word in part.text.words]
    if len(wanted) < _SENTENCE_WORDS or len(answer) < 3:
        return False
    words = [word for part in parts for word in part.parse.words]
    known = {form for word in words for form in (word.text, word.lemma)}.union(wanted)
    terms = [word for word in words if word.pos in CONTENT]
    present = sum(word.text in answer or word.lemma in answer for word in terms)
    if share(answer, known) < 0.85 or 2 * present < len(terms):
        return False
    pairs, phrases = set(pairwise(answer)), set(pairwise(wanted))
    listed = text.whole.count(",") >= len(answer) - 1 > sum(part.text.whole.count(",") for part in parts)
    across_gaps = {(word, later) for at, word in enumerate(wanted) for later in wanted[at + 2 : at + 7]}
    return listed or share(pairs, phrases) < 0.6 or len(pairs & across_gaps - phrases) >= 2
