import re
from datetime import UTC, datetime
from pathlib import Path

import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from jinja2 import Environment

import plugin_bridge
from plugin_bridge.error_translation import translate_error
from plugin_bridge.translation import catalogue, install_translations, use_language
from tests.plugin_bridge.error_wordings import is_error, texts


@pytest.fixture(scope="module")
def used():
    """Each message in the source, with one place where it stands."""
    found = extract_from_dir(
        Path(plugin_bridge.__file__).parent,
        method_map=[("**.py", "python"), ("**.html", "jinja2"), ("**.svg", "jinja2")],
        options_map={"**.html": {"silent": "false"}},
        keywords={**DEFAULT_KEYWORDS, "gettext_noop": None},
    )
    errors = {text: place for text, place in texts().items() if is_error(text)}
    return errors | {first(message): f"{file}:{line}" for file, line, message, *_ in found}


def first(message):
    return message if isinstance(message, str) else message[0]


def placeholders(text):
    named = set(re.findall(r"%\((\w+)\)", text)) - {"num"}
    return named, len(re.findall(r"\{\d?\}", text))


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
    known = {"", *used, *texts()}
    unused = [first(message.id) for message in catalogue("ru") if first(message.id) not in known]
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


def test_each_error_is_recognised_by_its_own_wording():
    values = [f"<{number}>" for number in range(9)]
    wordings = {text for text in texts() if is_error(text)}
    with use_language("ru"):
        for message in catalogue("ru"):
            if message.id in wordings:
                assert translate_error(message.id.format(*values)) == message.string.format(*values)


@pytest.mark.parametrize(
    ("english", "russian"),
    [
        (
            'a.ods, sheet "A", row 14, "Q: 3": "{0}" is not a mark. Use a number, or "-" for no answer.',
            'a.ods, лист «A», строка 14, "Q: 3": "{0}" — не оценка. Укажите число или «-», если ответа нет.',
        ),
        (
            "Moodle at https://a.example:8443: no reply in 60 seconds.",
            "Moodle по адресу https://a.example:8443: нет ответа за 60 с.",
        ),
        ("terms.xml: there is no such quiz.", "terms.xml: такого теста нет."),
        ("Something: new.", "Something: new."),
    ],
)
def test_an_error_is_translated_with_its_place_and_its_values_kept(english, russian):
    assert translate_error(english) == english
    with use_language("ru"):
        assert translate_error(english) == russian
