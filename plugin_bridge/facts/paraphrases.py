"""The sentence of a right answer that says what a sentence of the key says, in words that ``spc`` missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

from rapidfuzz.distance import OSA

from nlp_service.parsing import Parse
from nlp_service.records import CORRECT_FROM
from nlp_service.spc import spc
from plugin_bridge.facts.records import MAX_PHRASE_LENGTH, tidy, version_of
from plugin_bridge.facts.terms import terms
from thesaurus.facts import Fact, Thesaurus
from thesaurus.links import Phrase, Word
from thesaurus.wordings import Wording, differences, words_of

# A longer wording is another explanation, not another way to say the same.
LONGEST_WORDING = 2
MOST_PAIRS = 2


@dataclass(frozen=True)
class Paraphrase:
    """Each pair is the key's first and the answer's second. Equal signatures differ in the same stems."""

    phrases: tuple[str, str]
    words: tuple[str, str]
    signature: str


def find_paraphrase(answer: Parse, references: Sequence[Parse], thesaurus: Thesaurus) -> Paraphrase | None:
    """The two sentences that differ least, among those that would raise the answer's spc as a fact."""
    key = [reference.links for reference in references]
    if (before := spc(answer.links, key, thesaurus).score) >= CORRECT_FROM:
        return None
    for _, paraphrase, fact in sorted(_candidates(answer, references), key=lambda found: found[0]):
        thesaurus.add(fact)
        after = spc(answer.links, key, thesaurus).score
        thesaurus.remove(fact.id)
        if after > before:
            return paraphrase
    return None


def _candidates(answer: Parse, references: Sequence[Parse]) -> Iterator[tuple[int, Paraphrase, Fact]]:
    theirs = [sentence for reference in references for sentence in _sentences(reference)]
    for text, links in _sentences(answer):
        for key_text, key_links in theirs:
            pairs = differences(key_links, links)
            if not _differ_only_in(pairs, key_links, links):
                continue
            stems, key_stems = words_of(links).keys(), words_of(key_links).keys()
            wordings = [wording for pair in pairs for wording in pair]
            # With nothing in common, only two whole texts are known to say the same.
            if stems.isdisjoint(key_stems) and (
                len(answer.sentences) > 1 or all(len(each.sentences) > 1 for each in references)
            ):
                continue
            old, new = (", ".join(wording.text for wording in side) for side in zip(*pairs, strict=True))
            signature = version_of([" ".join(sorted(wording.stems)) for wording in wordings])
            yield (
                len(stems ^ key_stems),
                Paraphrase((key_text, text), (old, new), signature),
                Fact("", (key_links, links)),
            )


def _differ_only_in(pairs: Sequence[tuple[Wording, Wording]], first: Phrase, second: Phrase) -> bool:
    """Whether two sentences are the same but for a short wording or two, each replaced by one of its kind."""
    ours, theirs = words_of(first), words_of(second)
    paired = {stem for pair in pairs for wording in pair for stem in wording.stems}
    return (
        0 < len(pairs) <= MOST_PAIRS
        and paired == ours.keys() ^ theirs.keys()
        and all(
            _may_be_synonyms([ours[stem] for stem in one.stems], [theirs[stem] for stem in other.stems])
            for one, other in pairs
        )
    )


def _may_be_synonyms(one: Sequence[Word], other: Sequence[Word]) -> bool:
    """Not if one is a pronoun, a bare "is", or a slip in typing the other."""
    return (
        max(len(one), len(other)) <= LONGEST_WORDING
        and not {word.pos for word in one}.isdisjoint(word.pos for word in other)
        and all(terms(word.text) and word.pos != "PRON" for word in (*one, *other))
        and all(OSA.distance(a.text.lower(), b.text.lower()) > 1 for a, b in product(one, other))
    )


def _sentences(parse: Parse) -> Iterator[tuple[str, Phrase]]:
    """Those that can be phrases. In a fact, "it" would no longer stand for the question's subject."""
    for sentence in parse.sentences:
        text = tidy(parse.text[sentence.start : sentence.end])
        as_written = {token.word for token in sentence.tokens}
        if len(text) <= MAX_PHRASE_LENGTH and as_written.issuperset(words_of(sentence.links).values()):
            yield text, sentence.links
