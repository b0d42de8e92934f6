"""The part of the thesaurus's context that is small enough to draw."""

from collections.abc import Iterable

from thesaurus.facts import Fact
from thesaurus.wordings import words_of
lazy from thesaurus.context import Context

MAX_FACTS = 6
MAX_CONCEPTS = 16


def word_context(facts: Iterable[Fact]) -> Context:
    """Facts and their words: the attributes M1 and M6 of equation 2, each stem named by its lemma.

    >>> from thesaurus.sketch import sketch
    >>> word_context([Fact("1", (sketch("ice>melts"), sketch("ice>thaws")))])
    Context(objects=('1',), attributes=('ice', 'melts', 'thaws'))
    """
    lemmas: dict[str, str] = {}
    return Context.from_mapping(
        {
            fact.id: [
                lemmas.setdefault(stem, word.lemma)
                for phrase in fact.phrases
                for stem, word in words_of(phrase).items()
            ]
            for fact in facts
        }
    )


def neighbourhood(nearest_first: Iterable[Fact]) -> list[Fact]:
    """The first fact, and as many of those that share a word with it as leave the lattice easy to read.

    >>> from thesaurus.sketch import sketch
    >>> facts = [Fact(text, (sketch(text),)) for text in ("ice>melts", "dog>barks", "iron>melts")]
    >>> [fact.id for fact in neighbourhood(facts)]
    ['ice>melts', 'iron>melts']
    """
    chosen: list[Fact] = []
    for fact in nearest_first:
        context = word_context([*chosen, fact])
        if not chosen or (context.rows[0] & context.rows[-1] and len(context.concepts()) <= MAX_CONCEPTS):
            chosen.append(fact)
        if len(chosen) == MAX_FACTS:
            break
    return chosen
