"""Concepts, covers and the basis, checked against their definitions worked out with plain sets."""

import random
from itertools import chain, combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from thesaurus import Context, ThesaurusError, TooLarge, basis, close_by_one, read_context


@st.composite
def contexts(draw):
    objects, attributes = draw(st.integers(0, 8)), draw(st.integers(0, 7))
    rows = draw(st.lists(st.integers(0, 2**attributes - 1), min_size=objects, max_size=objects))
    return labelled(rows, attributes)


def labelled(rows, width):
    return Context(
        tuple(f"g{i}" for i in range(len(rows))), tuple(f"m{i}" for i in range(width)), tuple(rows)
    )


def contranominal(size):
    return labelled([(1 << size) - 1 - (1 << i) for i in range(size)], size)


def incidence(context):
    return {
        name: frozenset(m for i, m in enumerate(context.attributes) if row >> i & 1)
        for name, row in zip(context.objects, context.rows, strict=True)
    }


def subsets(items):
    return map(frozenset, chain.from_iterable(combinations(items, size) for size in range(len(items) + 1)))


def derive(context, attributes):
    rows = incidence(context)
    extent = frozenset(name for name, row in rows.items() if attributes <= row)
    return extent, frozenset(context.attributes).intersection(*(rows[name] for name in extent))


def follows(attributes, rules):
    known = set(attributes)
    while news := {m for rule in rules if rule.premise <= known for m in rule.conclusion} - known:
        known |= news
    return known


@given(contexts())
def test_concepts_are_exactly_the_closed_pairs(context):
    expected = {derive(context, attributes) for attributes in subsets(context.attributes)}
    found = [tuple(concept) for concept in context.concepts()]
    assert len(found) == len(expected)
    assert set(found) == expected


@pytest.mark.parametrize(("height", "width"), [(64, 64), (65, 130), (150, 70), (200, 9)])
def test_sets_longer_than_a_word_in_small_batches_give_all_intersections_of_rows(height, width, monkeypatch):
    monkeypatch.setattr(close_by_one, "WORDS_AT_ONCE", 200)
    chance = random.Random(height)
    context = labelled(
        [sum(1 << m for m in range(width) if chance.random() < 0.12) for _ in range(height)], width
    )
    expected = {frozenset(context.attributes)}
    for row in incidence(context).values():
        expected |= {intent & row for intent in expected}
    assert sorted(sorted(concept.intent) for concept in context.concepts()) == sorted(map(sorted, expected))


@given(contexts())
def test_the_lattice_has_exactly_the_covering_pairs(context):
    extents = {derive(context, attributes)[0] for attributes in subsets(context.attributes)}
    expected = {
        (lower, upper)
        for lower in extents
        for upper in extents
        if lower < upper and not any(lower < between < upper for between in extents)
    }
    lattice = context.lattice()
    assert isinstance(lattice, nx.DiGraph)
    assert {concept.extent for concept in lattice} == extents
    assert {(lower.extent, upper.extent) for lower, upper in lattice.edges} == expected


@given(contexts(), st.booleans())
def test_the_basis_has_exactly_the_pseudo_intents_as_premises(context, supported):
    pseudo_intents = {}
    for attributes in subsets(context.attributes):
        extent, closure = derive(context, attributes)
        below = [whole for part, (whole, _) in pseudo_intents.items() if part < attributes]
        if closure != attributes and all(whole <= attributes for whole in below):
            pseudo_intents[attributes] = closure, len(extent)
    rules = context.implications(supported=supported)
    expected = {premise: found for premise, found in pseudo_intents.items() if found[1] or not supported}
    assert len(rules) == len(expected)
    assert {rule.premise: (rule.premise | rule.conclusion, rule.support) for rule in rules} == expected


def test_a_basis_longer_than_a_word_in_small_batches_is_complete_and_has_no_spare_premise(monkeypatch):
    monkeypatch.setattr(basis, "WORDS_AT_ONCE", 20)
    chance = random.Random(0)
    context = labelled([sum(1 << m for m in range(66) if chance.random() < 0.04) for _ in range(66)], 66)
    rules = context.implications(supported=True)
    assert len(rules) > 64
    for rule in rules:
        assert rule.conclusion
        assert derive(context, rule.premise)[1] == rule.premise | rule.conclusion
        assert all(other.conclusion <= rule.premise for other in rules if other.premise < rule.premise)
    for attributes in chain.from_iterable(map(subsets, incidence(context).values())):
        assert follows(attributes, rules) == derive(context, attributes)[1]


@given(contexts())
def test_every_implication_that_holds_follows_from_the_basis(context):
    rules = context.implications()
    for attributes in subsets(context.attributes):
        assert follows(attributes, rules) == derive(context, attributes)[1]


@pytest.mark.parametrize(
    ("name", "published"),
    [("liveinwater", 19), ("bob-ross", 3463), ("segments", 11878), ("mushroom", 238710)],
)
def test_concept_counts_equal_the_published_ones(shared_data, name, published):
    assert len(read_context(shared_data / "contexts" / f"{name}.cxt").concepts()) == published


@pytest.mark.parametrize(("name", "by_odis"), [("bob-ross", 1340), ("segments", 265)])
def test_the_basis_is_as_long_as_another_packages(shared_data, name, by_odis):
    assert len(read_context(shared_data / "contexts" / f"{name}.cxt").implications()) == by_odis


@given(contexts())
def test_labels_in_bulk_are_those_of_each_concept(context):
    concepts = context.concepts()
    assert list(concepts.labels()) == [tuple(tuple(sorted(side)) for side in each) for each in concepts]


def test_concepts_can_be_indexed_and_found_in_the_lattice():
    context = contranominal(3)
    concepts = context.concepts()
    assert [concepts[0], *concepts[1:-1], concepts[-1]] == list(concepts)
    assert context.lattice().out_degree(context.object_concept("g0")) == 2


@pytest.mark.parametrize("work", [Context.concepts, Context.lattice, Context.implications])
def test_a_lattice_of_two_to_the_sixty_concepts_is_refused(work):
    with pytest.raises(TooLarge, match="more than"):
        work(contranominal(60))


def test_a_lattice_of_exactly_the_limit_is_built():
    assert len(contranominal(4).lattice(limit=16)) == 16
    with pytest.raises(TooLarge):
        contranominal(4).lattice(limit=15)


def test_a_basis_of_exactly_the_limit_is_found():
    context = labelled([1 << i for i in range(20)], 20)
    assert len(context.implications(limit=190)) == 190  # Each two attributes imply the rest.
    with pytest.raises(TooLarge, match="more than 189 implications"):
        context.implications(limit=189)


def test_a_search_that_takes_too_long_is_refused(monkeypatch):
    monkeypatch.setattr(close_by_one, "MAX_LOOK_UPS", 1000)
    with pytest.raises(TooLarge, match="too dense"):
        contranominal(10).concepts()


@pytest.mark.parametrize(("height", "width"), [(6000, 6000), (200_001, 1)])
def test_a_table_past_the_limit_is_refused(height, width):
    with pytest.raises(TooLarge, match="cells"):
        labelled([1] * height, width).concepts()


def test_an_unknown_label_is_named():
    with pytest.raises(ThesaurusError, match='no "wings"'):
        contranominal(2).extent(["wings"])
