"""Stanza saves its models in PyTorch's old format, which PyTorch no longer reads with ``weights_only``."""

import pickle
from pathlib import Path
from types import SimpleNamespace
from typing import IO, Any
from zipfile import is_zipfile

import torch

# Tensors and plain containers. A pickle that may name anything else can run any code.
_ALLOWED = {
    "__builtin__": {"set", "bytes", "bytearray"},
    "_codecs": {"encode"},
    "collections": {"Counter", "OrderedDict"},
    "torch": {"Size", "device"},
    "torch._utils": {"_rebuild_parameter", "_rebuild_tensor_v2"},
}


class _DataUnpickler(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> Any:
        if name not in _ALLOWED.get(module, ()):
            raise pickle.UnpicklingError(f"{module}.{name} is not data")
        return super().find_class(module, name)


def _load(file: IO[bytes], **options: Any) -> Any:
    return _DataUnpickler(file, **options).load()


def modernise(checkpoint: Path) -> None:
    """Save a checkpoint again in today's format, refusing one that holds more than data."""
    if not is_zipfile(checkpoint):
        data_only = SimpleNamespace(__name__=__name__, Unpickler=_DataUnpickler, load=_load)
        torch.save(torch.load(checkpoint, "cpu", data_only, weights_only=False), checkpoint)
