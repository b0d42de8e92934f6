"""Train the marking model again: ``python -m training DATA``."""

from pathlib import Path

import click

from nlp_service.encoders.memory import Memory
from nlp_service.marking.version import weights_path
from nlp_service.records import LANGUAGES
from training.corpus import read_corpus
from training.fitting import Trainer
from training.storing import save_model


@click.command()
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--cache", type=click.Path(path_type=Path), required=True, help="A file that keeps model work.")
def main(data: Path, cache: Path) -> None:
    """Train on the sets under DATA, and replace the weights in the package."""
    for language in LANGUAGES:
        save_model(Trainer(read_corpus(data, language, Memory(cache))).fit(), weights_path(language))
        click.echo(f"Wrote {weights_path(language)}")


if __name__ == "__main__":
    main()
