import time

import numpy as np
import pytest
import torch

from nlp_service import NlpError
from nlp_service.encoders import linear, store
from nlp_service.encoders.encoder import load_encoder, load_tokenizer
from nlp_service.encoders.entailment import Pair, read
from nlp_service.encoders.memory import Memory
from nlp_service.encoders.similarity import embed

PAIRS = [
    Pair("", "кошка спит на диване.", "животное отдыхает."),
    Pair("", "кошка спит на диване.", "кошка ловит мышь в саду."),
    # Long enough for distances between tokens to share buckets.
    Pair(
        "", "поезд пришел в полдень. " + "на платформе стояли люди с чемоданами. " * 12, "поезд пришел ночью."
    ),
]


def published(kind, model):
    import transformers

    return getattr(transformers, kind).from_pretrained(
        model.repository, revision=model.revision, dtype=torch.float32
    )


def test_entailment_matches_the_transformers_library():
    model = store.ENTAILMENT["ru"]
    theirs = published("AutoModelForSequenceClassification", model)
    for pair, reading in zip(PAIRS, read(PAIRS, "ru", Memory()), strict=True):
        tokens = torch.tensor([load_tokenizer(model).encode(pair.premise, pair.hypothesis).ids])
        with torch.inference_mode():
            expected = theirs(tokens).logits[0].numpy()
        assert reading.logits == pytest.approx(expected, abs=0.6)


def test_embeddings_match_the_transformers_library():
    model, text = store.SIMILARITY["en"], "a pointer holds the address of another variable."
    with torch.inference_mode():
        expected = published("AutoModel", model)(torch.tensor([load_tokenizer(model).encode(text).ids]))[0][
            0
        ].mean(0)
    assert embed([text], "en", Memory())[text] @ (expected / expected.norm()).numpy() > 0.995


def test_states_are_bit_for_bit_the_same_in_any_batch_and_without_the_integer_kernel(monkeypatch):
    model = store.ENTAILMENT["ru"]
    sequences = [load_tokenizer(model).encode(each.premise, each.hypothesis).ids for each in PAIRS[:2]]
    together = list(load_encoder(model).classify(sequences, [11]))[1]
    monkeypatch.setattr(linear, "HAS_INTEGER_KERNEL", False)
    [alone] = load_encoder(model).classify(sequences[1:], [11])
    assert all(map(torch.equal, together, alone, strict=True))


def test_leaving_out_the_top_layers_other_tokens_changes_no_logit():
    model = store.ENTAILMENT["ru"]
    sequences = [load_tokenizer(model).encode(each.premise, each.hypothesis).ids for each in PAIRS[:2]]
    encoder = load_encoder(model)
    for (logits, _), top in zip(
        encoder.classify(sequences, [11]), encoder.top_states(sequences), strict=True
    ):
        assert torch.equal(logits, encoder.transformer.classify(top[0]))


def test_the_end_of_a_premise_beyond_the_models_length_is_read():
    premise = "на платформе стояли люди с чемоданами. " * 45 + "поезд пришел в полдень."
    [reading] = read([Pair("", premise, "поезд пришел в полдень.")], "ru", Memory())
    assert np.argmax(reading.logits) == 0


def test_a_model_that_cannot_be_had_is_one_line_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("QUIZMETRY_MODELS", str(tmp_path))
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path / "hub"))
    with pytest.raises(NlpError, match=r"^The model \S+ is not installed.*quizmetry models install.*$"):
        store.install(store.SIMILARITY["en"])
    assert not store.SIMILARITY["en"].installed


def test_a_damaged_cache_names_its_file(tmp_path):
    (tmp_path / "cache").write_text("not a database" * 100)
    with pytest.raises(NlpError, match=r"cache.*Delete it"):
        Memory(tmp_path / "cache")


def test_the_oldest_work_is_forgotten_first(monkeypatch):
    monkeypatch.setattr("nlp_service.encoders.memory.ENTRIES_IN_MEMORY", 2)
    memory, computed = Memory(), []
    for inputs in (["a", "b", "c"], ["a", "b", "c"]):
        memory.recall(
            "model", inputs, lambda missing: [computed.append(each) or np.zeros(1) for each in missing]
        )
    assert computed == ["a", "b", "c", "a"]


def test_work_is_forgotten_after_thirty_days(tmp_path, monkeypatch):
    Memory(tmp_path / "cache").recall("model", ["a"], lambda _: [np.zeros(1)])
    now = time.time()
    for days, expected in ((29, 0), (31, 1)):
        monkeypatch.setattr("time.time", lambda days=days: now + days * 24 * 3600)
        assert Memory(tmp_path / "cache").recall("model", ["a"], lambda _: [np.ones(1)])[0] == expected
