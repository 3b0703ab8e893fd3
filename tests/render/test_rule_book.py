import re

import pytest

from orbis_cli.messages.language import speaking
from orbis_cli.notation.read import read_move
from orbis_cli.render.frame import WIDTH, width_of
from orbis_cli.render.text.rule_book import rule_topics, topic_named, topic_names
from orbis_cli.resources import read_resource, resource_path

TRANSLATED = sorted(page.name.split(".")[1] for page in resource_path("docs").glob("rules.*.md"))


def outline(page):
    """For each section: its items, its drawings, and the rulings that it cites."""
    return [
        (len(re.findall(r"(?m)^(?:-|\d\.) ", part)), part.count("```"), re.findall(r"\[\w+ (\d)\]", part))
        for part in re.split(r"(?m)^## ", page)[1:]
    ]


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translated_page_has_the_sections_of_the_english_one(language):
    assert outline(read_resource(f"docs/rules.{language}.md")) == outline(read_resource("docs/rules.md"))


@pytest.mark.parametrize("language", ["en", *TRANSLATED])
def test_every_topic_fits_the_terminal_and_is_found_by_its_name(language):
    with speaking(language):
        known, names = rule_topics(), topic_names()
    assert [topic_named(name, known) for name in names] == list(known)
    text = "\n".join(known.values())
    assert max(map(width_of, text.splitlines())) <= WIDTH
    assert "<!--" not in text


@pytest.mark.parametrize("language", ["en", "ko"])
@pytest.mark.parametrize(
    ("word", "topic"), [("화산", "effects"), ("Volcano", "effects"), ("게임 종료", "end"), ("수", "moves")]
)
def test_a_topic_is_named_in_any_language(language, word, topic):
    with speaking(language):
        assert topic_named(word, rule_topics()) == topic


def test_a_language_with_no_page_reads_the_english_one():
    with speaking("xx"):
        assert rule_topics() == rule_topics("en")


def test_the_korean_page_prints_under_cp949_and_its_moves_can_be_typed():
    page = read_resource("docs/rules.ko.md")
    assert page.encode("cp949")
    moves = re.findall(r"`((?:가져가기|신) [^`]+)`", page)
    moves += [f"가져가기 1,1 {clause}" for clause in re.findall(r"(?m)^([가-힣].*?)  +[a-z]+  ", page)]
    assert len(set(map(read_move, moves))) == 12
