"""Each catalogue has every sentence of the program, and no other. tools/catalogue.py renews one."""

import re
from string import Formatter

import pytest
from babel.messages.catalog import Catalog

from orbis_cli.messages.language import languages
from tools.catalogue import compiled, extracted, faults, forms, read, source_of

PARTICLES = {
    "이/가",
    "은/는",
    "을/를",
    "과/와",
    "으로/로",
    "이나/나",
    "이라/라",
    "이라는/라는",
    "이라고/라고",
}


def test_korean_is_among_the_languages():
    assert "ko" in languages()


@pytest.mark.parametrize("language", languages()[1:])
def test_a_catalogue_is_whole_and_compiled(language):
    catalogue = read(language)
    assert list(faults(catalogue, extracted())) == []
    assert source_of(language).with_suffix(".mo").read_bytes() == compiled(catalogue)


def test_moving_code_changes_no_catalogue():
    messages = [message for message in read("ko") if message.id]
    assert not any(message.locations for message in messages)
    assert messages == sorted(messages, key=lambda message: (message.context or "", forms(message.id)))


def test_each_kind_of_fault_is_found():
    wanted, catalogue = Catalog(), Catalog("ko")
    for template in ("New.", "Hello {name}.", "Bye {name}."):
        wanted.add(template)
    catalogue.add("Old.", "옛것")
    catalogue.add("Hello {name}.", "{nmae} 안녕")
    catalogue.add("Bye {name}.", "{name:이/가} 갑니다")
    assert set(faults(catalogue, wanted)) == {
        ("stale", "Old."),
        ("missing", "New."),
        ("placeholders", "Hello {name}."),
    }


def test_no_korean_particle_is_fixed_after_a_word_that_varies():
    texts = [form for message in read("ko") if message.id for form in forms(message.string)]
    assert [text for text in texts if re.search(r"\}'?(?:[이가은는을를과와]|으?로)(?![가-힣])", text)] == []
    used = {form for text in texts for _, _, form, _ in Formatter().parse(text) if form and "/" in form}
    assert {form.lstrip("'") for form in used} <= PARTICLES
