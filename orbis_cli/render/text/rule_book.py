"""The manual's rules pages, by topic.

A translation is docs/rules.LANGUAGE.md, with the sections of docs/rules.md in the same order. A topic is
called by its heading, by the heading's last word, or by a word in the comment below the heading.
"""

import re
from collections.abc import Iterator
from textwrap import indent
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.messages import Message, Remedy, Sentences, did_you_mean
from orbis_cli.messages.language import spoken
from orbis_cli.render.frame import WIDTH, wrapped
from orbis_cli.resources import read_resource, resource_path
from orbis_cli.text import excerpt, folded

_ENGLISH_PAGE = "docs/rules.md"
_TOPIC_WORDS = re.compile(r"<!-- topic words: (.*) -->\n")


class Passage(NamedTuple):
    """A paragraph or an item of a list, on one line and without markup, or else a drawing."""

    text: str
    marker: str = ""  # an item's "- " or "1. "
    is_drawing: bool = False


def rule_topics(language: str | None = None) -> dict[str, str]:
    """Each section in `language`, or else in the one being spoken, under its English name."""
    return topics(_page_in(language or spoken()))


def topic_names(language: str | None = None) -> list[str]:
    """What the topics are called in `language`, or else in the one being spoken."""
    return list(map(_name, _sections(_page_in(language or spoken()))))


def topics(page: str) -> dict[str, str]:
    return {topic: _for_terminal(section) for topic, section in _by_topic(page).items()}


def topic_named(word: str, known: dict[str, str]) -> str:
    """The English name of the topic that `word` names in any language."""
    word = folded(word)
    topic = word if word in known else _topics_by_word().get(word)
    if topic is None:
        names = topic_names()
        unknown = Message("There is no topic '{word}'.", word=excerpt(word))
        raise OrbisError(
            "usage",
            Sentences(unknown, did_you_mean(word, [*names, *known])),
            remedy=Remedy("The topics: {topics}.", topics=", ".join(names)),
        )
    return topic


def chosen_topics(word: str | None, language: str | None = None) -> dict[str, str]:
    """The topic that `word` names, or all of them."""
    known = rule_topics(language)
    if word is None:
        return known
    topic = topic_named(word, known)
    return {topic: known[topic]}


def passages_on(word: str) -> list[Passage]:
    """The topic that `word` names, without its heading, for a reader who wraps lines for themselves."""
    sections = _by_topic(_page_in(spoken()))
    return list(_passages(sections[topic_named(word, sections)]))


def all_passages() -> list[tuple[str, list[Passage]]]:
    """Each section's heading, and its passages."""
    return [(each.partition("\n")[0], list(_passages(each))) for each in _sections(_page_in(spoken()))]


def rules_listing(word: str | None) -> str:
    others = Message("Topics: {topics}", topics=", ".join(topic_names()))
    return "\n\n".join([*chosen_topics(word).values(), "\n".join(wrapped(others, WIDTH, "  "))])


def _page_in(language: str) -> str:
    translation = f"docs/rules.{language}.md"
    return read_resource(translation if resource_path(translation).exists() else _ENGLISH_PAGE)


def _sections(page: str) -> list[str]:
    return re.split(r"(?m)^## ", page)[1:]


def _heading(section: str) -> str:
    return folded(section.partition("\n")[0])


def _name(section: str) -> str:
    return _heading(section).split()[-1]


def _by_topic(page: str) -> dict[str, str]:
    names = map(_name, _sections(read_resource(_ENGLISH_PAGE)))
    return dict(zip(names, _sections(page), strict=True))


def _topics_by_word() -> dict[str, str]:
    found: dict[str, str] = {}
    for page in sorted(resource_path(_ENGLISH_PAGE).parent.glob("rules*.md")):
        for topic, section in _by_topic(page.read_text(encoding="utf-8")).items():
            others = folded(" ".join(_TOPIC_WORDS.findall(section))).split()
            found |= dict.fromkeys([_heading(section), _name(section), *others], topic)
    return found


def _passages(section: str) -> Iterator[Passage]:
    from markdown_it import MarkdownIt

    marker = ""
    for token in MarkdownIt().parse(section.partition("\n")[2]):
        if token.type == "list_item_open":
            marker = f"{token.info}{token.markup} "
        elif token.type == "fence":
            yield Passage(indent(token.content.rstrip(), "  "), is_drawing=True)
        elif token.children:
            text = "".join(" " if each.type == "softbreak" else each.content for each in token.children)
            yield Passage(text, marker)
            marker = ""


def _for_terminal(section: str) -> str:
    lines, in_list = [section.partition("\n")[0].upper()], False
    for text, marker, is_drawing in _passages(section):
        if not (marker and in_list):
            lines.append("")
        lines += [text] if is_drawing else wrapped(marker + text, WIDTH, " " * len(marker))
        in_list = bool(marker)
    return "\n".join(lines)
