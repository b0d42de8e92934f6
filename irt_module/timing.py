"""Response times as the time model takes them."""

import numpy as np
from numpy.typing import ArrayLike

from irt_module.arrays import Array, Names, as_numbers, item_name
from irt_module.errors import CalibrationError


def as_times(times: ArrayLike, shape: tuple[int, ...], names: Names = None) -> Array:
    """Seconds, with NaN where they are unknown. Logs write 0 for that too."""
    seconds = as_numbers(times, "times", shape)
    if (is_bad := (seconds < 0) | np.isinf(seconds)).any():
        person, item = np.argwhere(is_bad)[0].tolist()
        raise CalibrationError(
            f"Person {person + 1}, {item_name(item, names)}: {seconds[person, item]:g} is not a time. "
            "Give seconds, or leave it empty."
        )
    return np.where(seconds > 0, seconds, np.nan)


def usual_times(seconds: Array) -> Array:
    """Each item's median; NaN if it was never timed."""
    known = [column[~np.isnan(column)] for column in seconds.T]
    return np.array([np.median(column) if column.size else np.nan for column in known])


def haste(seconds: Array, usual: Array) -> Array:
    """The usual time over the time taken. An unknown time counts as the usual one."""
    return np.where(np.isnan(usual), 0, np.nan_to_num(usual / seconds, nan=1.0))
