"""Which pretrained models marking uses, and how they reach the user's cache."""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

lazy from huggingface_hub import hf_hub_download
lazy from safetensors.torch import save_file
lazy from tokenizers import Tokenizer

from nlp_service import downloads
from nlp_service.records import Language
lazy from nlp_service.encoders.conversion import SAMPLES, convert

FORMAT = 1


@dataclass(frozen=True)
class Pretrained:
    repository: str
    revision: str
    language: Language

    @property
    def name(self) -> str:
        return f"{self.repository.split('/')[1]}-{self.revision[:8]}-{FORMAT}"

    @property
    def installed(self) -> bool:
        return (downloads.models_folder() / self.name).is_dir()


ENTAILMENT: dict[Language, Pretrained] = {
    "en": Pretrained(
        "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
        "en",
    ),
    "ru": Pretrained(
        "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
        "ru",
    ),
}
SIMILARITY: dict[Language, Pretrained] = {
    "en": Pretrained(
        "sentence-transformers/all-MiniLM-L12-v2", "a50ef00143b4d5391434df20ae11632588ac25be", "en"
    ),
    "ru": Pretrained(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
        "ru",
    ),
}


def install(model: Pretrained) -> Path:
    """The model's folder, after downloading and converting it if this is its first use."""
    return downloads.install(model.name, lambda folder: _download_and_convert(model, folder))


def _download_and_convert(model: Pretrained, folder: Path) -> None:
    config = json.loads(_download(model, "config.json").read_text())
    tokenizer = Tokenizer.from_file(str(_download(model, "tokenizer.json")))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    samples = [tokenizer.encode(*pair).ids for pair in SAMPLES[model.language]]
    published = _download(model, "model.safetensors")
    weights = convert(published, samples, config["num_attention_heads"], config["layer_norm_eps"])
    tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
    (folder / "config.json").write_text(json.dumps(config))
    save_file(weights, folder / "weights.safetensors")
    # It is written for its owner alone, but a server may run as another user than the one who installs.
    shutil.copymode(folder / "config.json", folder / "weights.safetensors")


def _download(model: Pretrained, name: str) -> Path:
    try:
        return Path(hf_hub_download(model.repository, name, revision=model.revision))
    except Exception as error:  # The hub's client raises its own, its HTTP library's and OS errors.
        raise downloads.not_downloaded(model.repository, error) from error
