"""Each figure of docs/figures.md's speed table beside its baseline, measured in turns in one run.

python tools/benchmark.py [ROUNDS]
"""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from random import Random

import chess

import orbis_cli
from orbis_cli.app import seats
from orbis_cli.app.play import Order, make_move
from orbis_cli.app.start import create, new_game
from orbis_cli.bots.simple import chance_of
from orbis_cli.compose.fill import fill_and_play
from orbis_cli.formats.edition_file import built_in_edition
from orbis_cli.notation.read import read_move
from orbis_cli.record import limits
from orbis_cli.record.edition import pieces_of
from orbis_cli.rules.choices import legal_choices
from orbis_cli.rules.position import deal, refill, set_up
from orbis_cli.transport.mail.read import MAIL_BYTES

ORBIS = [sys.executable, "-m", "orbis_cli"]
EMPTY_PROGRAM = """
import typer
from pydantic import BaseModel

class Model(BaseModel):
    number: int

def main() -> None:
    Model.model_validate({"number": 1})

typer.run(main)
"""
# A child's peak memory starts at its parent's, so a parent far smaller than this program does the measuring.
MEASURE = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_RDWR, 0) for n in (0, 1, 2)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
Sample = tuple[float, float]  # seconds, and peak MiB
Work = Callable[[], Sample]


def process(*words: object, status: int = 0, fresh: tuple[str, ...] = ()) -> Work:
    """`fresh` are folders that are put back as they were before each run."""
    for folder in fresh:
        shutil.copytree(folder, f"{folder}.kept", dirs_exist_ok=True)

    def run() -> Sample:
        for folder in fresh:
            shutil.copytree(f"{folder}.kept", folder, dirs_exist_ok=True)
        command = [sys.executable, "-S", "-c", MEASURE, *map(str, words)]
        seconds, peak, ended = subprocess.check_output(command, text=True).split()
        assert int(ended) == status, words
        return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)

    return run


def compare(
    label: str, work: Work, baseline: Work, rounds: int, unit: str = "ms", scale: float = 1e3
) -> None:
    pairs = [(work(), baseline()) for _ in range(rounds + 1)][1:]
    ratio = statistics.median(ours[0] / base[0] for ours, base in pairs)
    cells = []
    for side in zip(*pairs, strict=True):
        peak = max(memory for _, memory in side)
        time_taken = f"{statistics.median(seconds for seconds, _ in side) * scale:.0f} {unit}"
        cells.append(f"{time_taken}, {peak:.0f} MiB" if peak else time_taken)
    print(f"| {label} | {cells[0]} | {cells[1]} | {ratio:.2f} |", flush=True)


def late_game(folder: str, sealed: bool = False, seated: bool = False) -> list[str]:
    """Play 56 of a four-player game's 60 turns, and give the words of a move that can come next."""
    path, names = Path(folder, "save.json"), ["Ann", "Bo", "Cy", "Di"]
    path.parent.mkdir()
    game = create(path, new_game(names, seed=None if sealed else 1, sealed=sealed)).game
    for name in names if seated else ():
        game = seats.join(path, name).game
    while game.position.turn < 56:
        takes_god = game.position.round == 5
        move = f"god {game.position.gods[0].id}" if takes_god else f"take {game.position.turn % 3 + 1},2"
        game = make_move(path, Order(read_move(move))).game
    return ["move", str(path), "take", "2,2"]


def random_turns(rng: Random) -> Sample:
    edition, chance = pieces_of(built_in_edition()), chance_of(rng)
    turns, start = 0, time.perf_counter()
    for players in (2, 3, 4) * 40:
        position = deal(set_up(edition, players), edition, chance)
        while choices := legal_choices(position):
            _, after = fill_and_play(position, rng.choice(choices))
            position = refill(after, chance)
        turns += position.turn
    return (time.perf_counter() - start) / turns, 0


def random_chess_turns(rng: Random) -> Sample:
    turns, start = 0, time.perf_counter()
    for _ in range(30):
        board = chess.Board()
        while len(board.move_stack) < 200 and (moves := list(board.legal_moves)):
            board.push(rng.choice(moves))
        turns += len(board.move_stack)
    return (time.perf_counter() - start) / turns, 0


def with_long_log(game: orbis_cli.Game, entries: int, name: str) -> str:
    while len(game.events) < entries:
        game = orbis_cli.play(orbis_cli.undo(game), game.turns[-1].entry.move)
    orbis_cli.save(game, name)
    return name


def main(rounds: int = 21) -> None:
    # An installed package is compiled, as the baseline's libraries are. A checkout may not be.
    compileall.compile_dir(Path(orbis_cli.__file__).parent, quiet=1)
    os.environ["ORBIS_HOME"] = os.path.abspath("home")
    empty = process(sys.executable, "-c", EMPTY_PROGRAM)
    print("| Work, against its baseline | Work | Baseline | Ratio of times |\n|---|---|---|---|")

    words = {
        name: late_game(name, name == "sealed", name != "hot-seat")
        for name in ("hot-seat", "seated", "sealed")
    }
    moves = {name: process(*ORBIS, *move, fresh=(name, "home")) for name, move in words.items()}
    compare(
        "Late four-player `move`, against an empty Typer and pydantic program",
        moves["hot-seat"],
        empty,
        rounds,
    )
    compare("The same with a seat, whose memory is written too", moves["seated"], empty, rounds)
    compare(
        "Late sealed `move`, against the open one with no seat", moves["sealed"], moves["hot-seat"], rounds
    )

    rng = Random(0)
    label = "A turn of random play, against one of python-chess"
    compare(label, lambda: random_turns(rng), lambda: random_chess_turns(rng), rounds, "µs", 1e6)

    show, few = process(*ORBIS, "show", "hot-seat/save.json"), max(3, rounds // 4)
    Path("many").mkdir()
    for number in range(200):
        orbis_cli.save(orbis_cli.start(["bot:random"] * 4, seed=number), f"many/{number}.json")
    compare(
        "`status` on 200 finished four-player games, against one `show`",
        process(*ORBIS, "status", "many"),
        show,
        few,
    )

    small, large = (
        process(*ORBIS, "simulate", "--bots", "greedy,random", "--games", games) for games in (100, 1000)
    )
    compare("`simulate` of 1,000 games, against 100", large, small, 1)

    game = orbis_cli.load("hot-seat/save.json")
    for entries in (600, 1800):
        longer = process(*ORBIS, "show", with_long_log(game, entries, f"long-{entries}.json"))
        compare(f"`show` of {entries:,} log entries, against 57", longer, show, few)
    Path("huge.json").write_text('{"log":[' + '"",' * (limits.FILE_BYTES // 3 - 9) + "0]}")
    compare(
        "Refusing 4 MiB of tiny values, against one `show`",
        process(*ORBIS, "show", "huge.json", status=3),
        show,
        few,
    )
    Path("huge.eml").write_bytes(b"From: a@example.org\n\n" + b"x" * 4 * MAIL_BYTES)
    receiving = process(*ORBIS, "receive", "huge.eml", "--into", "hot-seat/save.json", status=3)
    compare("Refusing a mail of 64 MiB, against one `show`", receiving, show, few)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(*map(int, sys.argv[1:]))
