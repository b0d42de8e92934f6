"""Theorem 1: split predicates, such as "make an estimate of" for "estimate".

Reference: Mikhaylov and Emelyanov, "Semantic affinity of texts in a problem of computer-aided testing of
knowledge", Theorem 1.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from thesaurus.links import Link, Phrase, Position, Word


@dataclass(frozen=True)
class SplitPredicate:
    """An auxiliary verb (m1) and a noun (m2) that together mean one verb (m3).

    ``positions`` says where each participant stands under that one verb.
    """

    auxiliary: str
    noun: str
    equivalent: Word
    positions: Mapping[Position, Position]


def find_split_predicates(phrases: Sequence[Phrase]) -> list[SplitPredicate]:
    """The split predicates of phrases that mean the same, by the three conditions of Theorem 1.

    >>> we, estimate, risk = (Word(w, w, w, None, "NOUN", 0, 0) for w in ("we", "estimate", "risk"))
    >>> make, assess = (Word(w, w, w, None, "VERB", 0, 0) for w in ("make", "assess"))
    >>> split = Link(we, make, "subject"), Link(estimate, make, "object"), Link(risk, estimate, "modifier")
    >>> whole = Link(we, assess, "subject"), Link(risk, assess, "object")
    >>> [found] = find_split_predicates([split, whole])
    >>> found.auxiliary, found.noun, found.equivalent.stem
    ('make', 'estimate', 'assess')
    """
    if len(phrases) < 2:
        return []
    governed = [verb for phrase in phrases for verb in _verbs(phrase)]
    found = [
        predicate
        for phrase in phrases
        for noun in phrase
        if noun.head and noun.head.pos == "VERB" and noun.dependent.pos == "NOUN" and noun.role == "object"
        for verb, participants in _sharing_participants(noun, phrase, governed)
        if (predicate := _split_predicate(noun, noun.head, phrase, verb, participants))
    ]
    # Condition 3: the equivalent is never itself an auxiliary. Being a verb, it cannot be the noun.
    auxiliaries = {predicate.auxiliary for predicate in found}
    return [predicate for predicate in found if predicate.equivalent.stem not in auxiliaries]


def _verbs(phrase: Phrase) -> Iterator[tuple[Word, dict[str, Link]]]:
    participants: defaultdict[Word, dict[str, Link]] = defaultdict(dict)
    for link in phrase:
        if link.head and link.head.pos == "VERB":
            participants[link.head][link.dependent.stem] = link
    yield from participants.items()


def _sharing_participants(
    noun: Link, phrase: Phrase, verbs: Iterable[tuple[Word, dict[str, Link]]]
) -> Iterator[tuple[Word, dict[str, Link]]]:
    """A quick first test of condition 2, since long phrases have many nouns and many verbs."""
    if under_noun := {link.dependent.stem for link in phrase if link.head == noun.dependent}:
        under_auxiliary = {link.dependent.stem for link in phrase if link.head == noun.head}
        for verb, participants in verbs:
            if not under_noun.isdisjoint(participants) and not under_auxiliary.isdisjoint(participants):
                yield verb, participants


def _split_predicate(
    noun: Link, auxiliary: Word, phrase: Phrase, verb: Word, participants: Mapping[str, Link]
) -> SplitPredicate | None:
    # Condition 1: the noun g1 depends on the auxiliary, and not on the equivalent.
    if verb.stem == auxiliary.stem or noun.dependent.stem in participants:
        return None
    # Condition 2: of two more words under the equivalent, one is under the auxiliary and one under the noun.
    moved = [link for link in phrase if link.dependent.stem in participants]
    pairs = [
        (g2, g3)
        for g2, g3 in product(moved, repeat=2)
        if g2.head == auxiliary and g3.head == noun.dependent and g2.dependent.stem != g3.dependent.stem
    ]
    if not pairs or any(link.head == verb for link in phrase):
        return None
    positions = {
        link.use.position: participants[link.dependent.stem].use.position for pair in pairs for link in pair
    }
    return SplitPredicate(auxiliary.stem, noun.dependent.stem, verb, positions)


def remove_split_predicates(phrase: Phrase, predicates: Iterable[SplitPredicate]) -> Phrase:
    """The phrase as if each split predicate were its one verb: the noun goes, and the participants move.

    >>> stems = "make", "estimate", "risk", "assess"
    >>> make, estimate, risk, assess = (Word(w, w, w, None, "X", 0, 0) for w in stems)
    >>> moves = {Position("estimate", "modifier", ""): Position("assess", "object", "")}
    >>> predicate = SplitPredicate("make", "estimate", assess, moves)
    >>> phrase = Link(estimate, make, "object"), Link(risk, estimate, "modifier")
    >>> [link.use for link in remove_split_predicates(phrase, [predicate])]
    [Use(stem='risk', position=Position(head='assess', role='object', preposition=''))]
    """
    for predicate in predicates:
        for noun in phrase:
            if noun.head and (noun.head.stem, noun.dependent.stem) == (predicate.auxiliary, predicate.noun):
                phrase = tuple(_join(phrase, noun, noun.head, predicate))
    return phrase


def _join(phrase: Phrase, noun: Link, auxiliary: Word, predicate: SplitPredicate) -> Iterator[Link]:
    verb = replace(predicate.equivalent, text=auxiliary.text, start=auxiliary.start, end=auxiliary.end)
    if phrase == (noun,):
        yield Link(verb, None, "fragment", negated=noun.negated)
    for link in phrase:
        if link == noun:
            continue
        if link.head in (auxiliary, noun.dependent):
            _, role, preposition = predicate.positions.get(link.use.position, link.use.position)
            yield Link(link.dependent, verb, role, preposition, link.negated or noun.negated)
        else:
            yield replace(link, dependent=verb) if link.dependent == auxiliary else link
