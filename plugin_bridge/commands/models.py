"""``quizmetry models``: see which language models are installed, and install them ahead of need."""

import click

lazy from nlp_service.downloads import models_folder
lazy from nlp_service.encoders import store
lazy from nlp_service.encoders.store import ENTAILMENT, SIMILARITY, Pretrained
lazy from nlp_service.parsing.installation import install_parser, recorded_choice
lazy from nlp_service.records import Language

LANGUAGES: tuple[Language, ...] = ("en", "ru")


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """Show or install the language models that marking uses."""
    if context.invoked_subcommand is None:
        context.invoke(status)


@command.command()
def status() -> None:
    """Show what is installed. Nothing is downloaded."""
    _show(LANGUAGES)


@command.command()
@click.option("--language", type=click.Choice(LANGUAGES), help="Only this language.")
@click.option(
    "--parser",
    type=click.Choice(["stanza", "spacy"]),
    help="Use this parser from now on. By default: the one chosen before, or Stanza if it can be had.",
)
@click.option("--parser-only", is_flag=True, help="Leave out the marking models; the thesaurus needs none.")
def install(language: Language | None, parser: str | None, parser_only: bool) -> None:
    """Download what is missing, so that nothing needs the network later.

    Restart running servers and workers after changing the parser.
    """
    languages = (language,) if language else LANGUAGES
    for code in languages:
        install_parser(code, parser)
        for encoder in () if parser_only else _encoders(code):
            store.install(encoder)
    _show(languages)


def _show(languages: tuple[Language, ...]) -> None:
    click.echo(f"Models are kept in {models_folder()}")
    for language in languages:
        choice = recorded_choice(language)
        models = [(choice.model, choice.installed) if choice else ("parser", False)]
        models += [(model.repository, model.installed) for model in _encoders(language)]
        for name, installed in models:
            click.echo(f"{language}  {'installed' if installed else 'missing':9}  {name}")
        if choice and choice.fallback:
            click.echo(
                f"{language}  Stanza could not be downloaded. `quizmetry models install` tries it again."
            )


def _encoders(language: Language) -> list[Pretrained]:
    return [ENTAILMENT[language], SIMILARITY[language]]
