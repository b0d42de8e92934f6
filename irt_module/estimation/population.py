"""The discrete distribution of ability, and of pace where times are modelled."""

from dataclasses import dataclass, replace

import numpy as np

from irt_module.arrays import Array

REACH = 6.0
FEWEST_NODES, MOST_NODES = 19, 121
PROBES = np.linspace(-3, 3, 9)
_BEND = 3.0
_BENT_REACH = _BEND * float(np.arcsinh(REACH / _BEND))
NO_PACE = np.ones(1)


@dataclass(frozen=True)
class Population:
    nodes: Array
    paces: Array
    weights: Array  # paces × nodes

    @classmethod
    def normal(cls, nodes: Array, paces: Array = NO_PACE) -> Population:
        density = np.exp(-(nodes**2) / 2 - 2 * (paces[:, None] - 1) ** 2) * np.gradient(nodes)
        return cls(nodes, paces, density / density.sum())

    @property
    def ability_weights(self) -> Array:
        return np.asarray(self.weights.sum(axis=0))

    @property
    def mean(self) -> float:
        return float(self.ability_weights @ self.nodes)

    @property
    def deviation(self) -> float:
        return float(np.sqrt(self.ability_weights @ (self.nodes - self.mean) ** 2))

    @property
    def mean_pace(self) -> float:
        return float(self.weights.sum(axis=1) @ self.paces)

    def standardised(self) -> Population:
        return replace(
            self, nodes=(self.nodes - self.mean) / self.deviation, paces=self.paces / self.mean_pace
        )


def spreading_nodes(count: int) -> Array:
    """Even in the inverse hyperbolic sine of ability, and so further apart where few persons are."""
    return _BEND * np.sinh(np.linspace(-_BENT_REACH, _BENT_REACH, count) / _BEND)


def nodes_needed(information: Array, steepest: float, persons: int) -> int:
    """The fewest spreading nodes that keep the log-likelihood good to 0.01. `information` is at `PROBES`.

    The trapezoid rule with step h misses a normal posterior of precision p by exp(−2π² / (p h²)), and a
    logistic curve of slope a by exp(−2π² / (a h)). Errors change sign from one person to the next.
    Trefethen and Weideman (2014), SIAM Review 56.
    """
    digits = np.log(np.sqrt(persons) / 0.002) - PROBES**2 / 6
    density = np.maximum(np.sqrt(digits * (1 + information) / 2) / np.pi, digits * steepest / (2 * np.pi**2))
    bent_density = (density * np.hypot(1, PROBES / _BEND)).max()
    return min(max(int(2 * _BENT_REACH * bent_density) + 2, FEWEST_NODES), MOST_NODES)
