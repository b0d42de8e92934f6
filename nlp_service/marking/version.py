"""The version of the marking model. It changes whenever the same input may get another mark."""

import hashlib
from functools import cache
from pathlib import Path

from nlp_service.records import Language

# Raise this when marking's code changes a mark. New weights change the version by themselves.
RULES = 2


def weights_path(language: Language) -> Path:
    return Path(__file__).with_name("weights") / f"{language}.safetensors"


@cache
def model_version() -> str:
    digest = hashlib.sha256(weights_path("en").read_bytes() + weights_path("ru").read_bytes())
    return f"marker-{RULES}-{digest.hexdigest()[:10]}"
