"""Whether a person's pattern of responses is likely at their ability."""

import numpy as np

from irt_module.arrays import Array
from irt_module.estimation.likelihood import Likelihood
from irt_module.fit import Measure

UNUSUAL_BELOW = -2.33  # One person in a hundred, by chance alone.
_NODES = np.linspace(-4, 4, 17)  # The statistic is insensitive to ability, by construction.


def person_fit(measure: Measure, likelihood: Likelihood, ability: Array) -> Array:
    """The standardised log-likelihood lz*: near standard normal, and low where a pattern is odd.

    Snijders (2001), Psychometrika 66; for partial credit, Sinharay (2016), Psychometrika 81.
    """
    values = []
    for group, own in zip(measure.groups, measure.parameters, strict=True):
        curves = group.model.curves(own, _NODES)
        chance = np.exp(curves.log_probability)
        w = curves.log_probability - (chance * curves.log_probability).sum(axis=0)
        r = own[0, :, None] * curves.score[1 : group.categories].sum(axis=0)
        moments = [
            np.broadcast_to((chance * x * y).sum(axis=0), w.shape) for x, y in ((w, w), (w, r), (r, r))
        ]
        values.append(np.concatenate([w, r, *moments], axis=2))
    table = likelihood.design.table(values, np.zeros(5 * len(_NODES))).astype(np.float32)
    nearest = np.searchsorted((_NODES[1:] + _NODES[:-1]) / 2, ability)
    sums = []
    for block in likelihood.design.blocks:
        by_node = (block.indicators @ table).reshape(-1, 5, len(_NODES))
        sums.append(by_node[np.arange(len(by_node)), :, nearest[block.persons]])
    w, r, ww, wr, rr = np.vstack(sums).T.astype(float)
    with np.errstate(divide="ignore", invalid="ignore"):
        variance = ww - wr**2 / rr
        statistic: Array = np.where(variance > 1e-3, (w - r * wr / rr) / np.sqrt(variance), np.nan)
    return statistic
