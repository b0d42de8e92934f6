"""Which parser each language uses. That is settled when its model is installed, and written down."""

import json
import logging
import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from nlp_service.downloads import install, locked, models_folder
from nlp_service.errors import MissingModelError, NlpError
from nlp_service.parsing.parser import Parser
from nlp_service.parsing.spacy_backend import SpacyBackend
from nlp_service.parsing.stanza_backend import StanzaBackend
from nlp_service.records import LANGUAGES, Language

logger = logging.getLogger(__name__)

BACKENDS: dict[str, type[StanzaBackend | SpacyBackend]] = {"stanza": StanzaBackend, "spacy": SpacyBackend}

# Raise it whenever the same text and model would give other links, so that cached links are made again.
LINKS_VERSION = 3

_loading = threading.Lock()


@dataclass(frozen=True)
class Choice:
    """A language's parser. ``fallback`` says that nobody asked for it: Stanza's model could not be had."""

    language: Language
    parser: str
    fallback: bool = False

    @property
    def model(self) -> str:
        """The name of the model's folder."""
        return f"{self.parser}-{BACKENDS[self.parser].model(self.language)}"

    @property
    def version(self) -> str:
        return f"{self.model}+links{LINKS_VERSION}"

    @property
    def installed(self) -> bool:
        return (models_folder() / self.model).is_dir()

    def folder(self) -> Path:
        """The model's folder, downloaded if it is missing."""
        return install(self.model, lambda folder: BACKENDS[self.parser].fetch(self.language, folder))


def load_parser(language: Language) -> Parser:
    """The language's parser, installed on first need. A process keeps the one it started with.

    >>> load_parser("en") is load_parser("en")
    True
    """
    with _loading:
        return _load(_settled(language, models_folder()), models_folder())


def parser_version(language: Language) -> str:
    """The version of the parser that :func:`load_parser` gives, without loading it.

    >>> parser_version("en") == load_parser("en").version
    True
    """
    return _settled(language, models_folder()).version


def install_parser(language: Language, parser: str | None = None) -> Choice:
    """Install the named parser and record it for processes that start later.

    With no name, an earlier choice stands, unless it was a fallback: then Stanza is tried again.
    """
    with locked(_record(language)):
        if parser:
            return _install(Choice(language, parser))
        earlier = recorded_choice(language)
        return _install(earlier) if earlier and not earlier.fallback else _install_best(language)


def recorded_choice(language: Language) -> Choice | None:
    """The parser that was settled on, if any. This never installs anything."""
    path = _record(language)
    if not path.exists():
        return None
    try:
        record = json.loads(path.read_bytes())
        if record["format"] == 1 and record["parser"] in BACKENDS:
            return Choice(language, record["parser"], record["fallback"])
    except ValueError, LookupError, TypeError:
        pass
    raise NlpError(f"{path} cannot be read. Run `quizmetry models install --parser stanza` (or spacy).")


@cache
def _settled(language: Language, models: Path) -> Choice:
    if language not in LANGUAGES:
        raise NlpError(f'There is no parser for "{language}". Use en or ru.')
    if choice := recorded_choice(language):
        return choice
    with locked(_record(language)):
        return recorded_choice(language) or _install_best(language)


@cache
def _load(choice: Choice, models: Path) -> Parser:
    folder = choice.folder()
    try:
        backend = BACKENDS[choice.parser](choice.language, folder)
    except Exception as error:  # each library and file format has its own
        raise MissingModelError(
            f"The model in {folder} cannot be loaded ({type(error).__name__}). "
            "Delete that folder and run `quizmetry models install`."
        ) from error
    return Parser(backend, choice.language, choice.version)


def _install_best(language: Language) -> Choice:
    try:
        return _install(Choice(language, "stanza"))
    except MissingModelError:
        choice = _install(Choice(language, "spacy", fallback=True))
    logger.warning(
        "Stanza's %s model could not be downloaded, so spaCy parses instead. "
        "To try Stanza again, run `quizmetry models install`.",
        language,
    )
    return choice


def _install(choice: Choice) -> Choice:
    choice.folder()
    draft = _record(choice.language).with_suffix(".partial")
    draft.write_text(json.dumps({"format": 1, "parser": choice.parser, "fallback": choice.fallback}))
    draft.replace(_record(choice.language))
    return choice


def _record(language: Language) -> Path:
    return models_folder() / f"parser-{language}.json"
