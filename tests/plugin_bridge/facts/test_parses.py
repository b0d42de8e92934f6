import pytest

from nlp_service.parsing import Parser
from plugin_bridge.facts import parses
from plugin_bridge.facts.records import StoredFact


def fact(*phrases):
    return StoredFact(1, "Earth", "en", "1", phrases, "")


@pytest.fixture
def parsed_texts(monkeypatch):
    """The texts that reach the real parser."""
    seen, parse = [], Parser.parse
    monkeypatch.setattr(Parser, "parse", lambda self, texts: seen.extend(texts) or parse(self, texts))
    return seen


def test_a_phrase_is_parsed_once_for_each_version_of_the_parser(session, parsed_texts, monkeypatch):
    [first] = parses.parse_facts(session, [fact("Ice melts.")])
    again, _new = parses.parse_facts(session, [fact("Ice melts."), fact("Snow falls.")])
    assert again == first
    assert parsed_texts == ["Ice melts.", "Snow falls."]
    monkeypatch.setattr(parses, "parser_version", lambda language: "another")
    parses.parse_facts(session, [fact("Ice melts.")])
    assert parsed_texts[2:] == ["Ice melts."]


def test_long_work_carries_on_where_it_stopped(session, parsed_texts, monkeypatch):
    monkeypatch.setattr(parses, "PARSED_AT_ONCE", 2)
    monkeypatch.setattr(parses, "SECONDS_PER_REQUEST", 0)
    facts = [fact("ice", "snow", "rain")]
    with pytest.raises(parses.Unfinished) as stop:
        parses.parse_facts(session, facts, parses.for_a_moment())
    session.rollback()
    assert (stop.value.done, stop.value.total) == (2, 3)
    parses.parse_facts(session, facts, parses.for_a_moment())
    assert parsed_texts == ["ice", "snow", "rain"]


def test_a_draft_is_parsed_again_only_where_it_changed(parsed_texts):
    parses.parse_unstored("draft", ("Hail bounces.", "Hail hop"), "en")
    draft = parses.parse_unstored("draft", ("Hail bounces.", "Hail hops."), "en")
    assert parsed_texts == ["Hail bounces.", "Hail hop", "Hail hops."]
    assert len(draft.phrases) == 2
