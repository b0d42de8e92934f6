"""The sentence of a right answer that says what a sentence of the key says, in words that ``spc`` missed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nlp_service.parsing import Parse
from nlp_service.records import CORRECT_FROM
from nlp_service.spc import spc
from plugin_bridge.facts.records import MAX_PHRASE_LENGTH, tidy, version_of
from thesaurus.facts import Fact, Thesaurus
from thesaurus.links import Phrase
from thesaurus.wordings import differences, words_of

# A longer wording is another explanation, not another way to say the same.
LONGEST_WORDING = 4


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
            stems, key_stems = words_of(links).keys(), words_of(key_links).keys()
            wordings = [wording for pair in pairs for wording in pair]
            if not pairs or max(len(wording.stems) for wording in wordings) > LONGEST_WORDING:
                continue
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


def _sentences(parse: Parse) -> list[tuple[str, Phrase]]:
    found = (
        (tidy(parse.text[sentence.start : sentence.end]), sentence.links) for sentence in parse.sentences
    )
    return [(text, links) for text, links in found if len(text) <= MAX_PHRASE_LENGTH]
