"""The model cache: where models live, and how one gets there whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path
lazy import requests
lazy from tqdm import tqdm

from nlp_service.errors import MissingModelError


def models_folder() -> Path:
    """``QUIZMETRY_MODELS`` if it is set, or else a folder in the user's cache.

    >>> models_folder().is_absolute()
    True
    """
    return Path(os.environ.get("QUIZMETRY_MODELS") or user_cache_path("quizmetry") / "models").absolute()


def install(name: str, fill: Callable[[Path], object]) -> Path:
    """The model folder called ``name``. If it is missing, ``fill`` writes its files into an empty folder.

    The folder gets its name only when ``fill`` has finished, and a second process waits for the first.
    An installed model needs neither the network nor the right to write.
    """
    folder = models_folder() / name
    if not folder.is_dir():
        with locked(folder):
            if not folder.is_dir():
                partial = folder.with_name(f"{name}.partial")
                shutil.rmtree(partial, ignore_errors=True)  # left by a process that was killed
                partial.mkdir()
                try:
                    fill(partial)
                    partial.rename(folder)
                finally:
                    shutil.rmtree(partial, ignore_errors=True)
    return folder


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from writing this entry of the model cache."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"):
        yield


def download(url: str, target: Path, sha256: str) -> None:
    """Fetch a file, with a progress bar if stderr is a terminal, and check that it is the one expected."""
    digest = hashlib.sha256()
    try:
        with requests.get(url, stream=True, timeout=(15, 120)) as response:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0))
            with (
                target.open("wb") as file,
                tqdm(desc=target.name, total=size, unit="B", unit_scale=True, disable=None) as bar,
            ):
                for chunk in response.iter_content(1 << 20):
                    digest.update(chunk)
                    bar.update(file.write(chunk))
    except requests.RequestException as error:
        raise not_downloaded(target.name, error) from error
    if digest.hexdigest() != sha256:
        raise MissingModelError(
            f"The model {target.name} arrived damaged (wrong checksum). Run `quizmetry models install` again."
        )


def not_downloaded(model: str, error: Exception) -> MissingModelError:
    """The one-line error for a model that could not be fetched.

    >>> print(not_downloaded("stanza-en", TimeoutError()))  # doctest: +ELLIPSIS
    The model stanza-en is not installed and could not be downloaded (TimeoutError). Run `quizmetry models ...
    """
    status = getattr(getattr(error, "response", None), "status_code", None)
    cause = f"HTTP {status}" if status else type(error).__name__
    return MissingModelError(
        f"The model {model} is not installed and could not be downloaded ({cause}). "
        f"Run `quizmetry models install` with a network, here or on another machine, into {models_folder()}."
    )
