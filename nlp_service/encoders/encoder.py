"""A loaded model: its tokenizer and its 8-bit transformer."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import fields
from functools import cache

import torch
from safetensors.torch import load_file
from tokenizers import Tokenizer
from torch import Tensor

from nlp_service.encoders.linear import HAS_INTEGER_KERNEL, IntegerLinear
from nlp_service.encoders.store import Pretrained, install
from nlp_service.encoders.transformer import Transformer

# Enough rows to keep the integer kernel busy, and few enough to stay in the processor's cache.
# Without that kernel, each pass also pays for turning the weights into floats.
TOKENS_PER_PASS = 320 if HAS_INTEGER_KERNEL else 1024


class Encoder:
    def __init__(self, model: Pretrained) -> None:
        folder = install(model)
        config = json.loads((folder / "config.json").read_text())
        weights = load_file(folder / "weights.safetensors")
        linear = {
            layer: IntegerLinear(*(weights[f"{layer}.integer.{each.name}"] for each in fields(IntegerLinear)))
            for layer in {name.partition(".integer.")[0] for name in weights if ".integer." in name}
        }
        self.transformer = Transformer(
            weights,
            lambda name, inputs: linear[name](inputs),
            config["num_attention_heads"],
            config["layer_norm_eps"],
        )

    def top_states(self, sequences: Sequence[Sequence[int]]) -> Iterator[Tensor]:
        """For each sequence, its tokens' states after the last layer: token × width."""
        for batch in _passes(sequences):
            with torch.inference_mode():
                [top] = deque(self.transformer.layers(batch), maxlen=1)
            yield from top.split([len(sequence) for sequence in batch])

    def classify(
        self, sequences: Sequence[Sequence[int]], layers: Sequence[int]
    ) -> Iterator[tuple[Tensor, Tensor]]:
        """For each sequence, its logits and its states after some lower layers: layer × token × width."""
        for batch in _passes(sequences):
            with torch.inference_mode():
                every = enumerate(self.transformer.layers(batch, to_classify=True), start=1)
                *kept, firsts = (states for at, states in every if at in (*layers, self.transformer.depth))
                logits = [self.transformer.classify(each) for each in firsts]
            lengths = [len(sequence) for sequence in batch]
            yield from zip(logits, torch.stack(kept).split(lengths, dim=1), strict=True)


@cache
def load_encoder(model: Pretrained) -> Encoder:
    return Encoder(model)


@cache
def load_tokenizer(model: Pretrained) -> Tokenizer:
    return Tokenizer.from_file(str(install(model) / "tokenizer.json"))


def _passes(sequences: Sequence[Sequence[int]]) -> Iterator[list[Sequence[int]]]:
    batch: list[Sequence[int]] = []
    for sequence in sequences:
        if batch and sum(map(len, batch)) + len(sequence) > TOKENS_PER_PASS:
            yield batch
            batch = []
        batch.append(sequence)
    if batch:
        yield batch
