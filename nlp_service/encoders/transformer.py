"""The forward pass of BERT and DeBERTa-v3 over sequences laid end to end, with no padding.

He et al., DeBERTa: Decoding-enhanced BERT with Disentangled Attention, ICLR 2021.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

import torch
from torch import Tensor
from torch.nn import functional

MAX_TOKENS = 512
POSITION_BUCKETS = 256
ATTENTION_TYPE = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32

Linear = Callable[[str, Tensor], Tensor]


class Transformer:
    """``linear(name, inputs)`` applies a linear layer; ``weights`` holds everything else."""

    def __init__(self, weights: Mapping[str, Tensor], linear: Linear, heads: int, epsilon: float) -> None:
        self._weights, self._linear, self._heads, self._epsilon = weights, linear, heads, epsilon
        self.depth = sum(name.endswith("attention.output.LayerNorm.bias") for name in weights)
        self._relative = [
            weights[name].to(ATTENTION_TYPE)
            for layer in range(self.depth)
            if (name := f"encoder.layer.{layer}.positions") in weights
        ]

    def layers(self, sequences: Sequence[Sequence[int]], to_classify: bool = False) -> Iterator[Tensor]:
        """The states of all tokens after each layer in turn.

        With ``to_classify`` the top layer gives only each sequence's first token, which the classifier reads.
        """
        lengths = [len(sequence) for sequence in sequences]
        states = self._embed(sequences)
        for layer in range(self.depth):
            name = f"encoder.layer.{layer}"
            projected = self._linear(f"{name}.attention.self", states).to(ATTENTION_TYPE)
            attended = torch.cat([self._attend(each, layer) for each in projected.split(lengths)]).float()
            if to_classify and layer == self.depth - 1:
                firsts = [0, *accumulate(lengths[:-1])]
                attended, states = attended[firsts], states[firsts]
            update = self._linear(f"{name}.attention.output.dense", attended)
            states = self._normalise(f"{name}.attention.output", update.add_(states))
            inner = functional.gelu(self._linear(f"{name}.intermediate.dense", states))
            update = self._linear(f"{name}.output.dense", inner)
            states = self._normalise(f"{name}.output", update.add_(states))
            yield states

    def classify(self, first_token: Tensor) -> Tensor:
        """The pretrained classifier's logits for one sequence."""
        weights = self._weights
        pooled = functional.gelu(weights["pooler.dense.weight"] @ first_token + weights["pooler.dense.bias"])
        return weights["classifier.weight"] @ pooled + weights["classifier.bias"]

    def _embed(self, sequences: Sequence[Sequence[int]]) -> Tensor:
        tokens = [token for sequence in sequences for token in sequence]
        states = self._weights["embeddings.word_embeddings.weight"][torch.tensor(tokens)].float()
        if not self._relative:
            positions = torch.cat([torch.arange(len(sequence)) for sequence in sequences])
            states += self._weights["embeddings.position_embeddings.weight"][positions]
            states += self._weights["embeddings.token_type_embeddings.weight"][0]
        return self._normalise("embeddings", states)

    def _normalise(self, name: str, states: Tensor) -> Tensor:
        weight, bias = self._weights[f"{name}.LayerNorm.weight"], self._weights[f"{name}.LayerNorm.bias"]
        return functional.layer_norm(states, weight.shape, weight, bias, self._epsilon)

    def _attend(self, projected: Tensor, layer: int) -> Tensor:
        length = len(projected)
        query, key, value = projected.view(length, 3, self._heads, -1).permute(1, 2, 0, 3).contiguous()
        scores = (query @ key.mT).float()
        if self._relative:
            used, buckets = _distance_buckets(length)
            position_query, position_key = self._relative[layer][:, :, used]
            buckets = buckets.expand(self._heads, -1, -1)
            scores += (query @ position_key.mT).gather(2, buckets)
            scores += (position_query @ key.mT).gather(1, buckets)
        terms = 3 if self._relative else 1
        shares = scores.mul_(1 / math.sqrt(terms * query.shape[-1])).softmax(-1).to(ATTENTION_TYPE)
        attended: Tensor = shares @ value
        return attended.transpose(0, 1).reshape(length, -1)


@lru_cache(maxsize=32)
def _distance_buckets(length: int) -> tuple[slice, Tensor]:
    """The rows of the position table that a sequence uses, and each token pair's row among them."""
    distance = torch.arange(length)[:, None] - torch.arange(length)
    near = POSITION_BUCKETS // 2
    far = torch.log(distance.abs().clamp(min=near) / near) / math.log((MAX_TOKENS - 1) / near)
    far = (torch.ceil(far * (near - 1)).long() + near) * distance.sign()
    buckets = torch.where(distance.abs() <= near, distance, far) + POSITION_BUCKETS
    buckets = buckets.clamp(0, 2 * POSITION_BUCKETS - 1)
    first = int(buckets.min())
    return slice(first, int(buckets.max()) + 1), buckets - first
