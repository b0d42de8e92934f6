"""Moodle's glossary XML. An entry is a fact: its term, its keywords and its definition mean the same."""

from collections import Counter
from collections.abc import Mapping, Sequence
from html import escape
from xml.etree.ElementTree import Element, ParseError, SubElement, indent, tostring

from defusedxml import ElementTree
from lxml import etree

from thesaurus.errors import ThesaurusError
from thesaurus.formats.labels import PARAGRAPH_END, first_sentence, numbered, one_line
from thesaurus.formats.limits import refuse_many_facts, refuse_many_tags

# Only the first sentence is wanted, but a pasted picture may come before it.
DEFINITION_READ = 1_000_000
LONGEST_TERM = 255
HTML_FORMAT, PLAIN_FORMAT = "1", "2"
BLOCKS = ("p", "div", "br", "li", "tr", "td", "h1", "h2", "h3", "h4", "h5", "h6")
SETTINGS = {
    "INTRO": "",
    "INTROFORMAT": HTML_FORMAT,
    "ALLOWDUPLICATEDENTRIES": "1",
    "DISPLAYFORMAT": "dictionary",
    "SHOWSPECIAL": "1",
    "SHOWALPHABET": "1",
    "SHOWALL": "1",
    "ALLOWCOMMENTS": "0",
    "USEDYNALINK": "0",
    "DEFAULTAPPROVAL": "1",
    "GLOBALGLOSSARY": "0",
    "ENTBYPAGE": "10",
}


def read_glossary(data: bytes) -> dict[str, list[str]]:
    """Each entry's phrases, under its term: the term, its keywords, and its definition's first sentence.

    >>> read_glossary(b'''<GLOSSARY><INFO><ENTRIES><ENTRY><CONCEPT>CPU</CONCEPT>
    ...     <DEFINITION>The central processor. It runs programs.</DEFINITION>
    ... </ENTRY></ENTRIES></INFO></GLOSSARY>''')
    {'CPU': ['CPU', 'The central processor.']}
    """
    refuse_many_tags(data)
    try:
        root = ElementTree.fromstring(data.lstrip())
    except (ParseError, ValueError, LookupError) as error:
        raise ThesaurusError(f"the XML cannot be read ({error}). Export the glossary again.") from None
    if root.tag != "GLOSSARY":
        raise ThesaurusError("this is not a Moodle glossary. In the glossary, choose Export entries.")
    found = root.findall("INFO/ENTRIES/ENTRY")
    refuse_many_facts(len(found))
    # A keyword of several entries is their topic, and no synonym.
    uses = Counter(keyword for entry in found for keyword in {each.casefold() for each in _keywords(entry)})
    topics = {keyword for keyword, count in uses.items() if count > 1}
    entries = [_read_entry(entry, number, topics) for number, entry in enumerate(found, start=1)]
    return dict(zip(numbered(name for name, _ in entries), (phrases for _, phrases in entries), strict=True))


def write_glossary(facts: Mapping[str, Sequence[str]], title: str) -> bytes:
    """A glossary with an entry per fact: the first phrase is its term, and its definition lists them all.

    >>> read_glossary(write_glossary({"7": ["CPU", "processor"]}, "Hardware"))
    {'7': ['CPU', 'processor']}
    """
    root = Element("GLOSSARY")
    entries = SubElement(_add(root, "INFO", {"NAME": title, **SETTINGS}), "ENTRIES")
    for name, phrases in facts.items():
        items = "".join(f"<li>{escape(phrase)}</li>" for phrase in phrases)
        fields = {
            "CONCEPT": _term(phrases[0]),
            "DEFINITION": f'<ul class="quizmetry-fact" title="{escape(name)}">{items}</ul>',
            "FORMAT": HTML_FORMAT,
        }
        _add(
            entries,
            "ENTRY",
            fields | {"USEDYNALINK": "0", "CASESENSITIVE": "0", "FULLMATCH": "0", "TEACHERENTRY": "1"},
        )
    indent(root)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))


def _read_entry(entry: Element, number: int, topics: set[str]) -> tuple[str, list[str]]:
    term = entry.findtext("CONCEPT", "").strip()
    definition = entry.findtext("DEFINITION", "")[:DEFINITION_READ]
    if not term:
        raise ThesaurusError(f"entry {number} has no CONCEPT. Give it one, or remove it.")
    keywords = [keyword for keyword in _keywords(entry) if keyword.casefold() not in topics]
    html = escape(definition) if entry.findtext("FORMAT") == PLAIN_FORMAT else definition
    page = etree.fromstring(f"<html><body>{html}".encode(), etree.HTMLParser(encoding="utf-8"))
    etree.strip_elements(page, "script", "style", with_tail=False)
    if (listing := page.find(".//ul[@class='quizmetry-fact']")) is not None:
        phrases = [etree.tostring(item, method="text", encoding=str) for item in listing.iter("li")]
        renamed = [] if term in map(_term, phrases) else [term]
        return listing.get("title") or term, [*renamed, *phrases, *keywords]
    for block in page.iter(*BLOCKS):
        block.tail = f"{' ' if block.tag in ('br', 'li', 'td') else PARAGRAPH_END}{block.tail or ''}"
    meaning = first_sentence(etree.tostring(page, method="text", encoding=str))
    return term, [phrase for phrase in (term, *keywords, meaning) if phrase]


def _keywords(entry: Element) -> list[str]:
    return [" ".join((name.text or "").split()) for name in entry.iterfind("ALIASES/ALIAS/NAME")]


def _term(phrase: str) -> str:
    return one_line(phrase[:LONGEST_TERM])


def _add(parent: Element, tag: str, fields: Mapping[str, str]) -> Element:
    element = SubElement(parent, tag)
    for name, text in fields.items():
        SubElement(element, name).text = one_line(text)
    return element
