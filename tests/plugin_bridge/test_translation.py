import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from jinja2 import Environment

import plugin_bridge
from plugin_bridge.translation import catalogue, install_translations, use_language


@pytest.fixture(scope="module")
def used():
    """Each message in the source, with one place where it stands."""
    found = extract_from_dir(
        Path(plugin_bridge.__file__).parent,
        method_map=[("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2")],
        options_map={"**.html": {"silent": "false"}},
        keywords={**DEFAULT_KEYWORDS, "gettext_noop": None},
    )
    return {first(message): f"{file}:{line}" for file, line, message, *_ in found}


def first(message):
    return message if isinstance(message, str) else message[0]


def placeholders(text):
    return set(re.findall(r"%\((\w+)\)", text)) - {"num"}


def render(source, language, **values):
    templates = Environment(autoescape=True)
    install_translations(templates)
    with use_language(language):
        return templates.from_string(source).render(values)


def test_every_message_has_a_russian_translation(used):
    translated = {first(message.id) for message in catalogue("ru") if first(message.string)}
    missing = [f"{place}: {message}" for message, place in used.items() if message not in translated]
    assert not missing, "\n".join(missing)


def test_every_translation_is_used(used):
    unused = [
        first(message.id) for message in catalogue("ru") if message.id and first(message.id) not in used
    ]
    assert not unused, "\n".join(unused)


def test_translations_keep_their_placeholders():
    for message in list(catalogue("ru"))[1:]:
        forms = message.string if message.pluralizable else [message.string]
        assert all(forms), message.id
        assert all(placeholders(form) == placeholders(first(message.id)) for form in forms), message.id


@pytest.mark.parametrize(("count", "text"), [(21, "21 ответ"), (3, "3 ответа"), (12, "12 ответов")])
def test_russian_has_three_plural_forms(count, text):
    assert render('{{ ngettext("%(num)d answer", "%(num)d answers", count) }}', "ru", count=count) == text


def test_numbers_and_times_follow_the_language():
    source = "{{ 0.5|number(2) }}; {{ 3|number }}; {{ none|number }}; {{ time|wall_clock }}"
    time = datetime(2026, 3, 1, 9, 5, tzinfo=UTC)
    assert render(source, "en", time=time) == "0.50; 3; —; 1 Mar 2026, 09:05"
    assert render(source, "ru", time=time) == "0,50; 3; —; 1 мар. 2026, 09:05"


def test_a_value_put_into_a_message_stays_text():
    assert render('{{ _("By %(name)s", name=name) }}', "en", name="<b>") == "By &lt;b&gt;"
