"""From a parser's tree to the sentence record."""

import regex

from nlp_service.parsing.cleaning import Passage
from nlp_service.parsing.linking import tree_links
from nlp_service.parsing.records import Sentence, Token
from nlp_service.parsing.stems import analyse
from nlp_service.parsing.trees import Node, Tree
from nlp_service.records import Language
from thesaurus.links import Word


def read_tree(
    tree: Tree, passage: Passage, text: str, language: Language, *, parsed: bool = True
) -> Sentence:
    """The sentence that a tree of a passage stands for, with its spans in the typed ``text``.

    >>> tree = [Node("Rain", "rain", "NOUN", {}, None, "root", 0, 4)]
    >>> read_tree(tree, Passage("Rain", (2, 3, 4, 5, 6)), "  Rain", "en").links[0].dependent
    Word(text='Rain', lemma='rain', stem='rain', inflection=None, pos='NOUN', start=2, end=6)
    """
    words = []
    for node in tree:
        start, end = passage.places[node.start], passage.places[node.end]
        words.append(Word(text[start:end], *analyse(node, language), node.pos, start, end))
    tokens = tuple(Token(word, node.features, node.relation) for word, node in zip(words, tree, strict=True))
    return Sentence(words[0].start, words[-1].end, tokens, tree_links(tree, words), parsed)


def flat_tree(text: str) -> Tree:
    """Words with no heads: what is known of a sentence that breaks the parser.

    >>> [node.text for node in flat_tree("x = 1")]
    ['x', '=', '1']
    """
    return [
        Node(word.group(), "", "X", {}, None, "root", *word.span())
        for word in regex.finditer(r"\w+|\S", text)
    ]
