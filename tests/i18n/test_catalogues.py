import re

import pytest

from server import i18n
from tests.i18n.catalogues import SERVER, TRANSLATED, used

each_language = pytest.mark.parametrize("language", TRANSLATED)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return set(re.findall(r"%(?:\(\w+\)\w)?", text))


def test_messages_are_found_in_refusals_templates_and_scripts():
    found = {forms(message.id)[0] for message in used()}
    assert {"There is nothing to undo.", "Throw in secret", "Bluff!", "%(count)s life"} <= found


def test_the_extractor_misses_no_message_in_a_script():
    found = {forms(message.id)[0] for message in used()}
    for script in SERVER.rglob("*.js"):
        assert set(re.findall(r'\b(?:_|ngettext)\(\s*"([^"]+)"', script.read_text("utf-8"))) <= found, script


@each_language
def test_every_message_is_translated_and_none_is_left_over(language):
    translated = {m.id for m in i18n.catalogue(language) if m.id and all(forms(m.string)) and not m.fuzzy}
    assert translated == {message.id for message in used()}, "run python -m tests.i18n.catalogues"


@each_language
def test_translations_keep_their_placeholders_and_have_every_plural(language):
    catalogue = i18n.catalogue(language)
    for message in filter(lambda message: message.id, catalogue):
        assert len(forms(message.string)) == (catalogue.num_plurals if message.pluralizable else 1)
        for text in forms(message.string):
            assert placeholders(text) == placeholders(forms(message.id)[0]), text


@pytest.mark.parametrize(
    ("language", "message", "words"),
    [
        ("de", "Bas of twos", "Zweierpasch"),
        ("de", "Ones", "Einser"),
        ("de", "Three of a kind", "Dreierpasch"),
        ("de", "Long straight", "Große Straße"),
        ("de", "Chips from the stock", "Deckel vom Stock"),
        ("de", "Schock-aus", "Schock-aus"),
        ("de", "House number", "Hausnummer"),
        ("de", "First half", "Erste Hälfte"),
        ("hu", "Bas of twos", "2-es bas"),
        ("hu", "I doubt it", "Nem hiszem"),
        ("ru", "Four of a kind", "Каре"),
        ("ru", "Full house", "Фулл хауз"),
        ("en", "Full house", "Full house"),
    ],
)
def test_the_games_keep_their_own_words(language, message, words):
    assert i18n.translate(message, language) == words


def test_values_are_filled_in_as_they_are():
    assert i18n.translate("%(name)s wins!", "hu", name="100%(x)s") == "100%(x)s nyert!"


def test_an_unknown_cookie_gives_the_default_language():
    assert [i18n.choose_language(wish, "hu") for wish in ("ru", "../x", None)] == ["ru", "hu", "hu"]
