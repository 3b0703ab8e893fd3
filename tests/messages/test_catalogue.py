import string

from wcwidth import wcswidth

from orbis_cli.cli.command_list import GROUPS
from tests.support.pseudo_language import escaped_words, pseudo
from tests.support.templates import PACKAGE_CALLS, literals_of
from tools.catalogue import extracted, templates_under


def test_the_extraction_has_every_sentence_and_the_help():
    messages = [message for message in extracted() if message.id]
    from_source = {
        (*filter(None, [each.context]), *(each.id if each.pluralizable else [each.id]))
        for each in messages
        if each.locations
    }
    assert from_source == {literals_of(call) for _, call in PACKAGE_CALLS} - {None}
    assert {each.id for each in messages} >= {*GROUPS, "Print the version."}
    assert any("In the help of: orbis edition export" in each.auto_comments for each in messages)


def test_templates_are_found_however_they_are_nested(tmp_path):
    (tmp_path / "nested.py").write_text(
        'Message("outer {x}", x=Names([Term("colour", "red"), Plural("a cube", "cubes", hand.size)]))\n'
        "line = f\"{Remedy('Wait.')}\"\n"
    )
    found = {(template, context) for _, _, template, _, context in templates_under(tmp_path)}
    assert found == {("outer {x}", None), ("red", "colour"), (("a cube", "cubes"), None), ("Wait.", None)}


def test_the_pseudo_language_keeps_placeholders_and_widths():
    assert pseudo("Has {most:,} of {name}") == "Ĥáš {most:,} óƒ {name}"
    letters = pseudo(string.ascii_letters)
    assert wcswidth(letters) == 52
    assert not any(letter.isascii() for letter in letters)


def test_only_english_counts_as_escaped():
    line = pseudo("Play") + ": orbis move save.json take 1,1 at B2 pay RG --after 0a1b2c3d, Ann Lee"
    assert escaped_words(line, ["save.json", "Ann Lee"]) == []
    assert escaped_words(f"{pseudo('cube')}s and Anna faced a turn", ["Ann"]) == [
        "s",
        "and",
        "Anna",
        "faced",
        "a",
        "turn",
    ]


def test_an_allowed_word_inside_a_hash_leaves_the_hash_whole():
    assert escaped_words("b4 a3b4 a3b4cdef", ["b4"]) == []
