import json
import re
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

import orbis_cli
from orbis_cli.editions.file import built_in_edition
from orbis_cli.errors import OrbisError
from orbis_cli.record.link import find_links, game_in, packed, write_link
from orbis_cli.store.machine import Machine
from tests.support.games import played
from tests.support.machine import ROOT

SITE = "https://ann.example.org/orbis/"


def opened(text):
    return game_in(find_links(text)[-1], [built_in_edition()])


def test_the_last_link_of_a_four_player_game_over_months_fits_a_chat(ann):
    session, random, now = orbis_cli.Session(ann.save, home=ann.home), Random(1), datetime.now(UTC)
    session.new(orbis_cli.start("Annabel,민수,Cyrus,Di"))
    for _ in range(60):
        now += timedelta(seconds=random.randrange(200_000))
        session._saved.machine.now = lambda now=now: f"{now:%Y-%m-%dT%H:%M:%SZ}"
        session.play(orbis_cli.hint(ann.game, steps=0)["move"])
    link = write_link(ann.game, SITE)
    assert len(link) < 1100 and re.fullmatch(re.escape(SITE) + "#[0-9A-Za-z]+", link)
    assert opened(link).hash == ann.game.hash


@pytest.mark.parametrize(
    "around",
    [
        "[Ann] Bo, your turn {}.",
        "({})",
        "{}입니다 ㅎㅎ",
        "<{}>",
        "{}\nThanks and bye",
        "see https://a.example/ or {}",
    ],
)
def test_text_around_a_link_does_no_harm(around):
    game = played(5, notes='A "note", take 1,1 at left')
    (found,) = find_links(around.format(write_link(game, SITE)))
    assert (found.site, opened(around.format(write_link(game, SITE))).hash) == (SITE, game.hash)


def test_a_link_survives_wrapping_and_a_trackers_query():
    link = write_link(game := played(5), SITE)
    for text in (f"{link[:70]}\n> {link[70:]}", link.replace("#", "?from=chat#"), link.replace("#", "%23")):
        assert (find_links(text)[0].site, opened(text).hash) == (SITE, game.hash)


def test_every_cut_and_every_changed_letter_is_named():
    link = write_link(played(3), SITE)
    for end in range(link.index("#") + 4, len(link)):
        with pytest.raises(OrbisError, match="cut off"):
            opened(link[:end])
        with pytest.raises(OrbisError, match=r"damaged|cut off"):
            opened(link[:end] + "01"[link[end] == "0"] + link[end + 1 :])


@pytest.mark.parametrize("content", [[], {}, {"version": 3, "setup": 1}, {"version": 99}, "x" * 200_000])
def test_nonsense_with_a_right_checksum_is_refused(content):
    with pytest.raises(OrbisError):
        opened("#O1" + packed(json.dumps(content).encode()))


def test_a_link_holds_no_address_and_a_game_that_must_is_refused():
    game = orbis_cli.start("Ann <ann@example.org>,Bo")
    assert game.addresses and opened(write_link(game, SITE)) == game.without_addresses()
    old = Machine().load(ROOT / "tests/release/v2/host-by-mail/Ann/save.json")
    for refused in (old, orbis_cli.start(2, sealed=True)):
        with pytest.raises(OrbisError, match="link"):
            write_link(refused, SITE)


def test_a_link_that_was_sent_still_opens():
    game = opened((ROOT / "tests/record/link.txt").read_text())
    assert game.over and game.short_hash == "ed578bc8"
