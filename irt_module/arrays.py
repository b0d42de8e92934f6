"""Array types, and the checks that turn a caller's input into them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from irt_module.errors import CalibrationError

Array = NDArray[np.floating[Any]]
Integers = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Names = Sequence[str] | None


def as_numbers(values: ArrayLike, what: str, shape: tuple[int, ...] | None = None) -> Array:
    """`values` as floats of the given shape, or else as a table of persons by items."""
    try:
        array = np.asarray(values)
        if array.dtype.kind != "f":
            array = array.astype(np.float32 if array.dtype.itemsize == 1 else np.float64)
    except (TypeError, ValueError) as error:
        raise CalibrationError(
            f"The {what} must be numbers in rows of one length, with NaN where there is none ({error})."
        ) from error
    if shape is None and (array.ndim != 2 or not array.size):
        raise CalibrationError(
            f"The {what} must be a table with a row per person and a column per item, "
            f"but their shape is {array.shape}."
        )
    if shape is not None and array.shape != shape:
        raise CalibrationError(
            f"The {what} have the shape {array.shape}, but the responses call for {shape}."
        )
    return array


def item_name(item: int, names: Names) -> str:
    return f"item {item + 1}" if names is None else f'item "{names[item]}"'


def optional(value: float | np.floating[Any]) -> float | None:
    """A number for a result: None where it is undefined, so that NaN never passes unseen."""
    return float(value) if np.isfinite(value) else None
