"""English and Russian messages for the pages and the report.

Each area keeps its own ``locale/<language>/<area>.po``. They are merged on first use, so nothing is compiled.
"""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel.dates import format_datetime
from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent
from jinja2 import Environment
from markupsafe import Markup

LANGUAGES = {"en": "English", "ru": "Русский"}
LOCALES = Path(__file__).with_name("locale")
NO_VALUE = "—"

_language: ContextVar[str] = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


@contextmanager
def use_language(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def gettext(message: str) -> str:
    return _translations(current_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations(current_language()).ngettext(singular, plural, count)


def gettext_noop(message: str) -> str:
    """Mark a constant as a message, to be translated where it is shown."""
    return message


def number(value: float | None, digits: int = 0) -> str:
    if value is None:
        return NO_VALUE
    return format_decimal(value, "#,##0." + "0" * digits, locale=current_language())


def points(value: float | None) -> str:
    """A mark, with no more decimals than it needs."""
    return NO_VALUE if value is None else format_decimal(value, "0.##", locale=current_language())


def percent(share: float | None) -> str:
    return NO_VALUE if share is None else format_percent(share, locale=current_language())


def wall_clock(time: datetime) -> str:
    """A time as it is stored, with no zone named."""
    return format_datetime(time, "d MMM y, HH:mm", tzinfo=UTC, locale=current_language())


def moment(time: datetime | None) -> str:
    """In UTC, until the page's script puts it in the reader's zone."""
    if time is None:
        return NO_VALUE
    instant = time.isoformat(timespec="seconds")
    return Markup('<time datetime="{}">{} UTC</time>').format(instant, wall_clock(time))


def install_translations(templates: Environment) -> None:
    """Give templates ``_``, ``ngettext``, ``language()`` and the filters for numbers and times."""
    templates.add_extension("jinja2.ext.i18n")
    templates.install_gettext_callables(gettext, ngettext, newstyle=True)  # type: ignore[attr-defined]
    templates.globals["language"] = current_language
    templates.filters.update(
        number=number, points=points, percent=percent, moment=moment, wall_clock=wall_clock
    )


def catalogue(language: str) -> Catalog:
    merged = Catalog(locale=language, fuzzy=False)
    for path in sorted((LOCALES / language).glob("*.po")):
        with path.open("rb") as file:
            for message in read_po(file, locale=language, abort_invalid=True):
                if message.id:
                    merged[message.id] = message
    return merged


@cache
def _translations(language: str) -> NullTranslations:
    compiled = io.BytesIO()
    write_mo(compiled, catalogue(language))
    compiled.seek(0)
    return GNUTranslations(compiled)
