"""Which wordings are interchangeable in which contexts, read from the implication basis.

Mikhaylov and Emelyanov, "Semantic affinity of texts in a problem of computer-aided testing of knowledge",
conclusion.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from thesaurus.facts import Fact
from thesaurus.links import Phrase, Word
from thesaurus.wordings import Wording, alternatives, as_written, neighbours, words_of
lazy from thesaurus.context import Context

# No stem is empty, so this attribute stands apart from the neighbours.
REPLACED = ""
MAX_NEIGHBOURS = 16

# For each fact that uses a wording, the words linked to it there, by stem.
Beside = dict[str, dict[str, Word]]


@dataclass(frozen=True)
class Replacement:
    """Where ``by`` may stand for ``wording``.

    ``exceptions`` counts the facts that use the wording and do not offer this for it; with none, it holds
    everywhere. Otherwise it holds beside all the words of any one of the ``contexts``.
    """

    wording: str
    by: str
    exceptions: int
    contexts: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Interchange:
    """Two wordings, the facts that show them to mean the same, and where each may replace the other."""

    facts: tuple[str, ...]
    forward: Replacement
    backward: Replacement


def interchanges(facts: Iterable[Fact], among: Iterable[str] | None = None) -> Iterator[Interchange]:
    """Every two wordings that alternate in a fact, the best attested first; only those with a stem `among`.

    For each direction, the facts that use the wording make a formal context, whose attributes are the words
    linked to it and "is replaced". The premises of the basis that conclude "is replaced" are the contexts.

    >>> from thesaurus.sketch import sketch
    >>> melting = Fact("1", (sketch("ice>melts"), sketch("ice>thaws")))
    >>> [found] = interchanges([melting, Fact("2", (sketch("iron>melts"),))])
    >>> found.forward
    Replacement(wording='melts', by='thaws', exceptions=1, contexts=(('ice',),))
    >>> found.backward
    Replacement(wording='thaws', by='melts', exceptions=0, contexts=())
    """
    usage = _Usage()
    shown: dict[frozenset[Wording], tuple[Wording, Wording, list[str]]] = {}
    wanted = None if among is None else set(among)
    for fact in facts:
        stems = usage.add(fact)
        if wanted is None or wanted & stems:
            for one, other in alternatives(fact):
                if wanted is None or wanted & (one.stems | other.stems):
                    shown.setdefault(frozenset((one, other)), (one, other, []))[2].append(fact.id)
    for one, other, ids in sorted(shown.values(), key=lambda found: -len(found[2])):
        forward = _replacement(one, other, ids, usage.beside(one))
        yield Interchange(tuple(ids), forward, _replacement(other, one, ids, usage.beside(other)))


class _Usage:
    """Which facts use a wording, and beside which words."""

    def __init__(self) -> None:
        self._phrases: defaultdict[str, list[tuple[str, Phrase]]] = defaultdict(list)
        self._beside: dict[Wording, Beside] = {}

    def add(self, fact: Fact) -> set[str]:
        """Indexes the fact, and returns its stems."""
        stems = set()
        for phrase in fact.phrases:
            for stem in words_of(phrase):
                self._phrases[stem].append((fact.id, phrase))
                stems.add(stem)
        return stems

    def beside(self, wording: Wording) -> Beside:
        if wording not in self._beside:
            found = self._beside[wording] = {}
            for fact_id, phrase in min((self._phrases[stem] for stem in wording.stems), key=len):
                if wording.stems <= (words := words_of(phrase)).keys():
                    linked = sorted(neighbours(phrase, wording.stems))
                    found.setdefault(fact_id, {}).update((stem, words[stem]) for stem in linked)
        return self._beside[wording]


def _replacement(wording: Wording, by: Wording, showing: list[str], beside: Beside) -> Replacement:
    exceptions = len(beside) - len(showing)
    if not exceptions:
        return Replacement(wording.text, by.text, 0, ())
    seen = {stem: as_written(word) for fact_id in showing for stem, word in beside[fact_id].items()}
    texts = dict(islice(seen.items(), MAX_NEIGHBOURS))
    # Equal rows imply nothing more than one of them does.
    rows = {frozenset(texts.keys() & beside[fact_id] | {REPLACED}) for fact_id in showing}
    rows |= {frozenset(texts.keys() & beside[fact_id]) for fact_id in beside.keys() - showing}
    context = Context.from_mapping({str(number): row for number, row in enumerate(rows)})
    premises = sorted(
        tuple(sorted(texts[stem] for stem in rule.premise))
        for rule in context.implications(supported=True)
        if REPLACED in rule.conclusion
    )
    return Replacement(wording.text, by.text, exceptions, tuple(sorted(premises, key=len)))
