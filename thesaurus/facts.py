"""Facts, and the thesaurus that indexes them.

Reference: Mikhaylov and Emelyanov, "Semantic affinity of texts in a problem of computer-aided testing of
knowledge". A fact is the paper's situation of language use.
"""

from bisect import insort
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, permutations, product
from operator import attrgetter

from thesaurus.attributes import fact_attributes, head_attributes, thesaurus_attributes
from thesaurus.links import NOWHERE, Link, Phrase, Use
from thesaurus.split_predicates import SplitPredicate, find_split_predicates
lazy from thesaurus.context import Context


@dataclass(frozen=True)
class Fact:
    """Phrases that mean the same, each given as its links.

    >>> from thesaurus.links import Word
    >>> word = lambda text: Word(text, text, text, None, "NOUN", 0, 0)
    >>> rise, grow = (Link(word("price"), word(verb), "subject") for verb in ("rise", "grow"))
    >>> fact = Fact("inflation", ((rise,), (grow,)))
    >>> fact.context().objects, sorted(fact.head_attributes("price"))[-2:]
    (('price',), ['head-stem:grow', 'head-stem:rise'])
    >>> list(fact.substitutions()) == [(rise.use, grow.use), (grow.use, rise.use)]
    True
    """

    id: str
    phrases: tuple[Phrase, ...]
    _head_attributes: dict[str, frozenset[str]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def context(self) -> Context:
        """The context K of equation 1: dependent stems as objects, with attributes M1 to M5."""
        return Context.from_mapping(
            {
                stem: [attribute for link in links for attribute in fact_attributes(link)]
                for stem, links in self.objects.items()
            }
        )

    def attributes(self) -> frozenset[str]:
        """This fact's row of the thesaurus's context: its attributes M1 to M8."""
        return frozenset(
            attribute
            for phrase in self.phrases
            for link in phrase
            for attribute in thesaurus_attributes(link)
        )

    @cached_property
    def objects(self) -> Mapping[str, Sequence[Link]]:
        """The objects G of the context, each with the links that give it its attributes."""
        links = defaultdict(list)
        for phrase in self.phrases:
            for link in phrase:
                links[link.dependent.stem].append(link)
        return dict(links)

    @cached_property
    def uses(self) -> Mapping[Use, Link]:
        """Each use of a word, with the first link that shows it."""
        found: dict[Use, Link] = {}
        for link in chain.from_iterable(self.phrases):
            found.setdefault(link.use, link)
        return found

    def head_attributes(self, stem: str) -> frozenset[str]:
        """An object's attributes in M1, M2 and M3."""
        if stem not in self._head_attributes:
            links = self.objects.get(stem, ())
            self._head_attributes[stem] = frozenset(chain.from_iterable(map(head_attributes, links)))
        return self._head_attributes[stem]

    def substitutions(self) -> Iterator[tuple[Use, Use]]:
        """The ordered pairs of uses of which one says, in another phrase, what the other says.

        They are one word in two positions, two words that share a position, or the main words of two bare
        terms. What occurs together in a phrase is never paired: that tells a synonym from a cause and effect.
        """
        phrases_with: defaultdict[Use | str, int] = defaultdict(int)  # as bit sets
        for number, phrase in enumerate(self.phrases):
            for link in phrase:
                phrases_with[link.use] |= 1 << number
                phrases_with[link.dependent.stem] |= 1 << number
        uses_of, fillers = defaultdict(list), defaultdict(list)
        for use in filter(lambda use: use.position != NOWHERE, self.uses):
            uses_of[use.stem].append(use)
            fillers[use.position].append(use.stem)

        def apart[Thing: (Use, str)](things: Iterable[Thing]) -> list[tuple[Thing, Thing]]:
            return [(a, b) for a, b in permutations(things, 2) if not phrases_with[a] & phrases_with[b]]

        for uses in uses_of.values():
            yield from apart(uses)
        for one, other in dict.fromkeys(pair for stems in fillers.values() for pair in apart(stems)):
            yield from product(uses_of[one], uses_of[other])
        for one, other in apart(self.terms):
            yield Use(one, NOWHERE), Use(other, NOWHERE)

    @cached_property
    def terms(self) -> Mapping[str, Sequence[frozenset[str]]]:
        """The phrases that are bare terms and not clauses: for each main word, the words under it."""
        found = defaultdict(list)
        for phrase in self.phrases:
            main = [link.dependent for link in phrase if link.head is None]
            dependents = {link.dependent for link in phrase}
            if len(main) == 1 and all(link.head in dependents for link in phrase if link.head):
                found[main[0].stem].append(frozenset(link.dependent.stem for link in phrase if link.head))
        return dict(found)

    @cached_property
    def split_predicates(self) -> Sequence[SplitPredicate]:
        """The split predicates that Theorem 1 finds in this fact."""
        return find_split_predicates(self.phrases)


class Thesaurus:
    """Facts of one language, indexed by the uses of their words.

    Adding or removing a fact touches only that fact's entries, and a look-up is one hash of a use.
    Several threads may read at once, but not while one adds or removes.

    >>> from thesaurus.links import Word
    >>> word = lambda text: Word(text, text, text, None, "NOUN", 0, 0)
    >>> rise, grow = (Link(word("price"), word(verb), "subject") for verb in ("rise", "grow"))
    >>> thesaurus = Thesaurus([Fact("inflation", ((rise,), (grow,)))])
    >>> [fact.id for fact in thesaurus.substitutes(rise.use)[grow.use]]
    ['inflation']
    >>> sorted(thesaurus.context().extent(["stems:price grow"]))
    ['inflation']
    """

    def __init__(self, facts: Iterable[Fact] = ()) -> None:
        self._facts: dict[str, Fact] = {}
        self._substitutes: dict[Use, dict[Use, list[Fact]]] = {}
        self._split_predicates: dict[tuple[str, str], dict[str, SplitPredicate]] = {}
        for fact in facts:
            self.add(fact)

    def __len__(self) -> int:
        return len(self._facts)

    def __iter__(self) -> Iterator[Fact]:
        return iter(self._facts.values())

    def add(self, fact: Fact) -> None:
        """Add a fact, in place of any with the same id."""
        self.remove(fact.id)
        self._facts[fact.id] = fact
        for use, other in fact.substitutions():
            insort(self._substitutes.setdefault(use, {}).setdefault(other, []), fact, key=attrgetter("id"))
        for predicate in fact.split_predicates:
            self._split_predicates.setdefault((predicate.auxiliary, predicate.noun), {})[fact.id] = predicate

    def remove(self, fact_id: str) -> None:
        """Remove the fact with this id, if there is one."""
        if fact := self._facts.pop(fact_id, None):
            for use, other in fact.substitutions():
                substitutes = self._substitutes[use]
                substitutes[other] = [kept for kept in substitutes[other] if kept is not fact]
                if not substitutes[other]:
                    del substitutes[other]
            for predicate in fact.split_predicates:
                self._split_predicates[predicate.auxiliary, predicate.noun].pop(fact_id, None)

    def context(self) -> Context:
        """The context K^H of equation 2: facts as objects, with attributes M1 to M8."""
        return Context.from_mapping({fact.id: fact.attributes() for fact in self})

    def substitutes(self, use: Use) -> Mapping[Use, Sequence[Fact]]:
        """Each use that may stand for this one, with the facts that show it, in the order of their ids."""
        return self._substitutes.get(use, {})

    def split_predicates(self, phrase: Phrase) -> Iterator[SplitPredicate]:
        """The split predicates in a phrase that some fact shows."""
        for link in phrase:
            if link.head and (shown := self._split_predicates.get((link.head.stem, link.dependent.stem))):
                yield shown[min(shown)]
