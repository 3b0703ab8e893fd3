import json
import weakref
from pathlib import Path
from random import Random

import pytest

import orbis_cli
from orbis_cli.errors import OrbisError
from orbis_cli.record import save_file, turn_code
from orbis_cli.record.replay import append, replay
from orbis_cli.record.save import HandoverEntry, RetiredConsent
from orbis_cli.record.save_file import COPIES_KEPT, GAMES_KEPT, SaveReader, read_game, write_game
from tests.support.games import played
from tests.support.stored import V1

SOURCE = Path("save.json")


def stored(name):
    return read_game((V1 / "saves" / f"{name}.json").read_bytes(), SOURCE)


def with_and_without_consent():
    game = played(4, "Ann,Bo,Cy")
    asked = append(game, HandoverEntry(kind="handover", player="Bo", seat="Ann", time=game.last_time))
    asked = orbis_cli.play(asked, orbis_cli.moves(asked)[0])
    consent = RetiredConsent(request=asked.log[4].hash, player="Cy")
    return [asked, replay(asked.setup, [], [consent], asked.log)]


def forks():
    game = played(5)
    return [orbis_cli.play(game, move) for move in orbis_cli.moves(game)[:3]]


FAMILIES = {
    "forks": forks,
    "consents": with_and_without_consent,
    "open": lambda: [stored("open-history"), stored("open-earlier")],
    "sealed": lambda: [stored("sealed-history"), stored("sealed-earlier")],
    "joining": lambda: [stored("sealed-joining"), stored("sealed-joined")],
}


def tamper(data, rng):
    records = data.get(rng.choice(["log", "log", "consents", "joins", "players"]))
    if not records:
        return
    index = rng.randrange(len(records))
    key = rng.choice(list(records[index]))
    match rng.choice(["drop", "repeat", "edit", "edit", "signature"]):
        case "drop":
            del records[index]
        case "repeat":
            records.append(records[index])
        case "signature":
            records[index]["signature"] = "0" * 128
        case "edit":
            value = records[index][key]
            records[index][key] = value[:-1] + "01"[value[-1] == "0"] if isinstance(value, str) else value + 1


def outcome(read, raw):
    try:
        return read(raw, SOURCE)
    except OrbisError as error:
        return error.code, error.message


@pytest.mark.parametrize("family", FAMILIES)
def test_a_reader_gives_the_results_and_errors_of_a_cold_read(family):
    rng, games, reader = Random(family), FAMILIES[family](), SaveReader()
    refused = set()
    for _ in range(60):
        reader.note(rng.choice(games))
        game = rng.choice(games)
        data = json.loads(write_game(game.as_of(rng.randint(0, 2 * len(game.events)))))
        if rng.random() < 0.6:
            tamper(data, rng)
        raw = json.dumps(data).encode()
        cold = outcome(read_game, raw)
        assert outcome(reader.read, raw) == cold
        refused.add(isinstance(cold[0], str))
    assert refused == {True, False}


@pytest.fixture
def replayed(monkeypatch):
    entries = []

    def counting(play):
        return lambda game, entry: entries.append(entry) or play(game, entry)

    monkeypatch.setattr(save_file, "advance", counting(save_file.advance))
    monkeypatch.setattr(turn_code, "append", counting(turn_code.append))
    return entries


def test_each_entry_is_played_once_in_whatever_order_copies_come(replayed):
    game, reader = played(12), SaveReader()
    for entries in (8, 3, 10, 8, 9, 12):
        assert reader.read(write_game(game.as_of(entries)), SOURCE) == game.as_of(entries)
    assert replayed == game.log


def test_bytes_that_were_noted_give_that_very_game():
    game, reader = played(2), SaveReader()
    reader.note(game, write_game(game))
    assert reader.read(write_game(game), SOURCE) is game


@pytest.mark.parametrize("name", ["open-history", "sealed-history"])
def test_a_turn_code_plays_only_what_is_new(name, replayed):
    game = stored(name)
    replayed.clear()
    (code,) = turn_code.find_codes(turn_code.write_code(game))
    assert turn_code.apply_code(code, game.as_of(len(game.events) - 1)) == game
    assert len(replayed) == 1


def test_a_reader_lets_go_of_old_games_and_old_copies():
    reader, alive = SaveReader(), []
    for _ in range(3 * GAMES_KEPT):
        raw = write_game(played(0))
        game = read_game(raw, SOURCE)
        for spaces in range(2 * COPIES_KEPT):
            setup = game.setup.model_copy()
            reader.note(game._replace(setup=setup), raw + b" " * spaces)
            alive.append(weakref.ref(setup))
    assert sum(setup() is not None for setup in alive) == GAMES_KEPT * COPIES_KEPT
