"""Universal Dependencies trees: the one form that every parser's output is brought to."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(slots=True)
class Node:
    """A token of a tree. ``head`` is a position in the same tree, and ``None`` for a root."""

    text: str
    lemma: str
    pos: str
    features: Mapping[str, str]
    head: int | None
    relation: str
    start: int
    end: int


type Tree = list[Node]


def read_features(text: str | None) -> dict[str, str]:
    """Morphological features, from the way CoNLL-U writes them.

    >>> read_features("Case=Gen|Number=Sing"), read_features("_")
    ({'Case': 'Gen', 'Number': 'Sing'}, {})
    """
    return dict(feature.split("=", 1) for feature in (text or "").split("|") if "=" in feature)
