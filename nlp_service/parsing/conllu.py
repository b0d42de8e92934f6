"""Gold trees as the records that a parser gives, to check links and to train without a parser."""

import re
from collections.abc import Iterator
from graphlib import TopologicalSorter

from nlp_service.errors import NlpError
from nlp_service.parsing.cleaning import Passage, clean_text
from nlp_service.parsing.records import Parse
from nlp_service.parsing.sentences import read_tree
from nlp_service.parsing.trees import Node, Tree, read_features
from nlp_service.records import Language


def read_conllu(treebank: str, language: Language) -> Iterator[Parse]:
    r"""One parse for each sentence of a CoNLL-U file's content.

    >>> rows = ["# text = Ice melts", "1 Ice ice NOUN _ _ 2 nsubj _ _", "2 melts melt VERB _ _ 0 root _ _"]
    >>> [parse] = read_conllu("\n".join([rows[0], *(row.replace(" ", "\t") for row in rows[1:])]), "en")
    >>> parse.text, parse.links[0].role
    ('Ice melts', 'subject')

    Reference: https://universaldependencies.org/format.html
    """
    for number, block in enumerate(re.split(r"\n\s*\n", treebank.replace("\r\n", "\n").strip()), start=1):
        try:
            text, tree = _read_sentence(block.split("\n"), language)
        except ValueError as error:
            raise NlpError(f"Sentence {number} of the treebank is not CoNLL-U: {error.args[0]}.") from error
        passage = Passage(text, tuple(range(len(text) + 1)))
        yield Parse(text, language, (read_tree(tree, passage, text, language),))


def _read_sentence(lines: list[str], language: Language) -> tuple[str, Tree]:
    text = next((line.removeprefix("# text = ") for line in lines if line.startswith("# text = ")), "")
    tree, end = [], 0
    for number, form, lemma, pos, _, features, head, relation, *_ in (
        line.split("\t") for line in lines if not line.startswith("#")
    ):
        if number.isdigit():
            # A word of a contraction may be spelt otherwise in the text. It then has an empty span.
            start = text.find(form, end, end + len(form) + 2)
            start, end = (start, start + len(form)) if start >= 0 else (end, end)
            parent = int(head) - 1 if head != "0" else None
            cleaned = clean_text(form, language)
            tree.append(Node(cleaned, lemma, pos, read_features(features), parent, relation, start, end))
    if not text or not tree:
        raise ValueError("it has no text or no words")
    heads = {at: [node.head] for at, node in enumerate(tree) if node.head is not None}
    if not all(0 <= head < len(tree) for [head] in heads.values()):
        raise ValueError("a head is outside it")
    TopologicalSorter(heads).prepare()  # A cycle is a ValueError too.
    return text, tree
