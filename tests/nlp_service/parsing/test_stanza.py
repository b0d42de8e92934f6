"""The real Stanza, from its downloader to its pipeline, with a tiny model served on loopback."""

import hashlib
import os
import shutil
import subprocess
import sys
from functools import partial

import pytest
import stanza
import torch
from click.testing import CliRunner
from stanza.utils.conll import CoNLL

from nlp_service import NlpError
from nlp_service.parsing import LANGUAGES, load_parser, parser_version, read_conllu, spacy_backend
from nlp_service.parsing.cleaning import Passage
from nlp_service.parsing.installation import Choice, recorded_choice
from nlp_service.parsing.sentences import read_tree
from nlp_service.parsing.stanza_backend import sentence_tree
from plugin_bridge.cli import main
from tests.nlp_service.parsing import tiny_stanza


@pytest.fixture(scope="session")
def tiny_model(treebanks, tmp_path_factory):
    work = tmp_path_factory.mktemp("stanza")
    tiny_stanza.train(treebanks / "en.conllu", work, work / "site")
    return work / "site"


@pytest.fixture(scope="session")
def spacy_model():
    return Choice("en", "spacy").folder()


@pytest.fixture
def hub(file_server, empty_cache, monkeypatch):
    """Both parsers download from one server, which has nothing yet."""
    urls = {"resources_url": file_server.url, "model_url": file_server.url + "/{lang}/{filename}"}
    monkeypatch.setattr(stanza, "download", partial(stanza.download, **urls))
    monkeypatch.setattr(spacy_backend, "CHANNEL", file_server.url)
    return file_server


@pytest.fixture
def publish_stanza(hub, tiny_model):
    return lambda: shutil.copytree(tiny_model, hub.folder, dirs_exist_ok=True)


@pytest.fixture
def with_spacy(spacy_model, empty_cache):
    empty_cache.mkdir()
    (empty_cache / spacy_model.name).symlink_to(spacy_model)


def models(*arguments):
    return CliRunner().invoke(main, ["models", *arguments])


def install(*arguments):
    return models("install", "--language", "en", "--parser-only", *arguments)


def uses(parse):
    return [(link.use, link.negated) for link in parse.links]


def test_stanza_is_installed_on_first_need_and_gives_the_gold_links(publish_stanza, treebanks):
    publish_stanza()
    gold = list(read_conllu((treebanks / "en.conllu").read_text(), "en"))
    parser = load_parser("en")
    parsed = parser.parse(parse.text for parse in gold)
    assert parser.version.startswith("stanza-en-")
    assert all(sentence.parsed for parse in parsed for sentence in parse.sentences)
    # The model has learnt these sentences, though not quite all their token boundaries.
    assert sum(uses(ours) == uses(theirs) for ours, theirs in zip(parsed, gold, strict=True)) >= 20
    assert parsed == [parser.parse([parse.text])[0] for parse in gold]


def test_an_installed_stanza_needs_no_network_and_survives_odd_text(publish_stanza, hub):
    publish_stanza()
    assert install().exit_code == 0
    hub.asked.clear()
    parses = load_parser("en").parse(["", "." * 300, "Wait . . . . what", "x" * 3000, "They will play."])
    assert hub.asked == []
    assert [bool(parse.links) for parse in parses] == [False, False, True, True, True]


@pytest.mark.parametrize("language", LANGUAGES)
def test_gold_trees_in_stanzas_own_documents_give_the_gold_links(treebanks, language):
    treebank = (treebanks / f"{language}.conllu").read_text().replace("ё", "е").replace("’", "'")
    for sentence, gold in zip(
        CoNLL.conll2doc(input_str=treebank).sentences, read_conllu(treebank, language), strict=True
    ):
        for word, expected in zip(sentence.words, gold.words, strict=True):
            word.start_char, word.end_char = expected.start, expected.end
        passage = Passage(gold.text, tuple(range(len(gold.text) + 1)))
        assert read_tree(sentence_tree(sentence), passage, gold.text, language).links == gold.links


def test_falling_back_to_spacy_is_said_recorded_and_undone_by_installing_again(
    with_spacy, publish_stanza, caplog
):
    assert parser_version("en").startswith("spacy-")
    assert "spaCy parses instead" in caplog.text
    assert "Stanza could not be downloaded" in models().output

    publish_stanza()
    assert recorded_choice("en").parser == "spacy"
    assert install().exit_code == 0
    assert recorded_choice("en") == Choice("en", "stanza")
    assert "could not" not in models().output
    assert parser_version("en").startswith("spacy-"), "a running process keeps its parser"


@pytest.mark.parametrize("runs_code", [True, False])
def test_a_model_that_runs_code_or_does_not_load_gives_way_to_spacy(
    with_spacy, publish_stanza, hub, tmp_path, runs_code
):
    class Intruder:
        def __reduce__(self):
            return os.mkdir, (str(tmp_path / "ran"),)

    publish_stanza()
    model, [resources] = hub.folder / "en" / "pos" / "tiny.pt", hub.folder.glob("resources_*.json")
    before = hashlib.md5(model.read_bytes()).hexdigest()
    torch.save({"model": Intruder() if runs_code else None}, model, _use_new_zipfile_serialization=False)
    resources.write_text(resources.read_text().replace(before, hashlib.md5(model.read_bytes()).hexdigest()))
    assert parser_version("en").startswith("spacy-")
    assert "/en/pos/tiny.pt" in hub.asked
    assert not (tmp_path / "ran").exists()


def test_a_parser_that_was_asked_for_stays(with_spacy, publish_stanza, hub):
    publish_stanza()
    install("--parser", "spacy")
    assert "installed  spacy-en_core_web" in install().output
    assert hub.asked == []


def test_asking_for_stanza_in_vain_changes_nothing(with_spacy, hub):
    install("--parser", "spacy")
    result = install("--parser", "stanza")
    assert (result.exit_code, "HTTP 404" in result.stderr) == (2, True)
    assert recorded_choice("en") == Choice("en", "spacy")


def test_with_no_model_to_be_had_the_command_gives_one_line_and_settles_nothing(hub, empty_cache):
    # In a process of its own, since the libraries' loggers hold the real stderr.
    program = "import sys; from nlp_service.parsing import spacy_backend as b; b.CHANNEL = sys.argv.pop()"
    program += "; from plugin_bridge.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", program, "models", "install", hub.url],
        env={**os.environ, "STANZA_RESOURCES_URL": hub.url},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 2
    [line] = result.stderr.splitlines()
    assert "could not be downloaded (HTTP 404)" in line
    assert [path for path in empty_cache.iterdir() if path.suffix != ".lock"] == []


def test_a_damaged_model_is_one_line_and_no_reason_to_change_parser(with_spacy, publish_stanza, empty_cache):
    publish_stanza()
    install()
    next(empty_cache.glob("stanza-*/en/pos/*.pt")).write_bytes(b"damaged")
    with pytest.raises(NlpError, match=r"^The model in .* cannot be loaded .*install`\.$"):
        load_parser("en")
    assert recorded_choice("en").parser == "stanza"


def test_status_downloads_nothing(hub):
    assert "en  missing    parser" in models("status").output
    assert hub.asked == []
