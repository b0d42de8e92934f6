"""How much one file of facts may hold."""

from thesaurus.errors import TooLarge

MAX_FACTS = 50_000
MAX_TAGS = 1_000_000


def refuse_many_facts(count: int) -> None:
    if count > MAX_FACTS:
        raise TooLarge(f"the file is over the limit of {MAX_FACTS:,} facts. Split it.")


def refuse_many_tags(xml: bytes) -> None:
    if xml.count(b"<") > MAX_TAGS:
        raise TooLarge(f"the XML is over the limit of {MAX_TAGS:,} tags. Split it.")
