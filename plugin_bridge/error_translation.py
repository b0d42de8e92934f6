"""Translates errors that arrive as finished English sentences.

The libraries, the marking service and a worker that stores a failure do not know who will read it. So an
error is matched against the wordings in ``locale/<language>/errors.po``, where ``{}`` stands for a value.
"""

import re
from functools import cache

from babel.messages.pofile import read_po

from plugin_bridge.translation import LOCALES, current_language

LONGEST_ERROR = 1_000


def translate_error(error: str) -> str:
    """An error of no known wording stays as it is, and so does a place before one, such as a file's name."""
    if len(error) > LONGEST_ERROR:
        return error
    for start in (0, *(place.end() for place in re.finditer(": ", error))):
        for pattern, translation in _wordings(current_language()):
            if match := pattern.fullmatch(error, start):
                return error[:start] + translation.format(*map(translate_error, match.groups()))
    return error


@cache
def _wordings(language: str) -> list[tuple[re.Pattern[str], str]]:
    """The longest first, since a short one may match the start of a longer."""
    if language == "en":
        return []
    with (LOCALES / language / "errors.po").open("rb") as file:
        translations = {str(message.id): str(message.string) for message in read_po(file) if message.id}
    return [
        (_pattern(wording), translations[wording]) for wording in sorted(translations, key=len, reverse=True)
    ]


def _pattern(wording: str) -> re.Pattern[str]:
    start, *after_values = map(re.escape, wording.split("{}"))
    # Atomic groups keep the time linear, whatever the values hold.
    middle = "".join(f"(?>(.+?){text})" for text in after_values[:-1])
    return re.compile(start + middle + "".join(f"(.+){text}" for text in after_values[-1:]), re.DOTALL)
