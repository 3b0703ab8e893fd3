"""Each figure of docs/developers/figures.md's speed table beside its baseline, measured in turns in one run.

python tools/benchmark.py [ROUNDS [WORD]]

With a WORD, only the rows whose label holds it are measured: python tools/benchmark.py 21 move
"""

import compileall
import itertools
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from typing import NamedTuple

import orbis_cli
from orbis_cli import limits
from orbis_cli.mail.unpack.limits import MAIL_BYTES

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
import os, sys
quiet = [(os.POSIX_SPAWN_OPEN, n, os.devnull, os.O_RDWR, 0) for n in (0, 1, 2)]
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, os.waitstatus_to_exitcode(status))
"""
SERVERS = ExitStack()
Sample = tuple[float, float]  # seconds of processor time, and peak MiB
Work = Callable[[], Sample]


class Row(NamedTuple):
    """Its two sides are prepared only if the row is measured."""

    label: str
    work: Callable[[], Work]
    baseline: Callable[[], Work]
    rounds: int


def process(*words: object, status: int = 0, fresh: tuple[str, ...] = ()) -> Work:
    """`fresh` are folders that are put back as they were before each run."""
    for folder in fresh:
        shutil.copytree(folder, f"{folder}.kept", dirs_exist_ok=True)

    def run() -> Sample:
        for folder in fresh:
            shutil.rmtree(folder)
            shutil.copytree(f"{folder}.kept", folder)
        command = [sys.executable, "-S", "-c", MEASURE, *map(str, words)]
        seconds, peak, ended = subprocess.check_output(command, text=True).split()
        assert int(ended) == status, words
        return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)

    return run


def compare(row: Row) -> None:
    work, baseline = row.work(), row.baseline()
    pairs = [(work(), baseline()) for _ in range(row.rounds + 1)][1:]
    ratio = statistics.median(ours[0] / base[0] for ours, base in pairs)
    cells = []
    for side in zip(*pairs, strict=True):
        milliseconds = statistics.median(seconds for seconds, _ in side) * 1000
        peak = max(memory for _, memory in side)
        cells.append(f"{milliseconds:.0f} ms" + (f", {peak:.0f} MiB" if peak else ""))
    print(f"| {row.label} | {cells[0]} | {cells[1]} | {ratio:.2f} |", flush=True)


def late_game(
    folder: str, turns: int, sealed: bool = False, seated: bool = False, seed: int | None = None
) -> Path:
    """A save with so many of a four-player game's 60 turns played."""
    path, names = Path(folder, "save.json"), ["Ann", "Bo", "Cy", "Di"]
    path.parent.mkdir(exist_ok=True)
    session = orbis_cli.Session(path)
    session.new(orbis_cli.start(names, seed=seed, sealed=sealed))
    for name in names if seated else ():
        session.join(name)
    for turn in range(turns):
        view = orbis_cli.view(session.look())
        session.play(f"god {view['gods'][0]}" if view["round"] == 5 else f"take {turn % 3 + 1},2")
    return path


@cache
def late_move(folder: str, sealed: bool = False, seated: bool = False, seed: int | None = None) -> Work:
    path = late_game(folder, 56, sealed, seated, seed)
    return process(*ORBIS, "move", path, "take", "2,2", fresh=(folder, "home"))


def late_move_in(language: str) -> Work:
    path = late_game(language, 56)
    speaking = ("/usr/bin/env", f"ORBIS_LANG={language}")
    return process(*speaking, *ORBIS, "move", path, "take", "2,2", fresh=(language, "home"))


@cache
def save_to_show() -> Path:
    return late_game("shown", 57)


def show() -> Work:
    return process(*ORBIS, "show", save_to_show())


def empty_program() -> Work:
    return process(sys.executable, "-c", EMPTY_PROGRAM)


@cache
def many_games() -> Path:
    folder = cloned("many")
    for number in range(200):
        orbis_cli.save(orbis_cli.start(["bot:random"] * 4, seed=number), folder / f"{number}.json")
    return folder


def status_of_many() -> Work:
    return process(*ORBIS, "status", many_games())


def running_games() -> Path:
    """Each waits for the other player, and every second one is sealed."""
    folder = cloned("running")
    for number in range(200):
        ann, bo = (orbis_cli.Session(folder / f"{number}.json", home=home) for home in (None, "bo-home"))
        ann.new(orbis_cli.start(["Ann", "Bo"], sealed=number % 2 == 0))
        ann.join("Ann")
        bo.join("Bo")
        ann.play("take 1,2")
    return folder


def idle_sync(folder: Path) -> Work:
    for words in (["add", "."], ["commit", "-m", "Games"], ["push"]):
        git("-C", folder, *words)
    return process(*ORBIS, "sync", folder)


def git(*words: object) -> None:
    subprocess.run(["git", *map(str, words)], check=True, capture_output=True)


def cloned(name: str) -> Path:
    git("init", "--bare", f"{name}.git")
    git("clone", f"{name}.git", name)
    git("-C", name, "config", "user.name", "Ann")
    git("-C", name, "config", "user.email", "ann@example.org")
    return Path(name)


@cache
def pushed_game() -> Path:
    Path("pushed").mkdir()
    path = late_game(str(cloned("pushed/clone")), 56)
    subprocess.run([*ORBIS, "sync", path], check=True, capture_output=True)
    return path


def move_with_push() -> Work:
    return process(*ORBIS, "move", pushed_game(), "take", "2,2", "--push", fresh=("pushed", "home"))


def move_with_plain_git() -> Work:
    move = shlex.join([*ORBIS, "move", pushed_game().name, "take", "2,2"])
    script = f"cd {pushed_game().parent} && git pull && {move} && git commit -am Turn && git push"
    return process("/bin/sh", "-c", script, fresh=("pushed", "home"))


def guests_reply(games: int) -> Work:
    # Only this row needs the tests' mail server.
    sys.path.append(str(Path(__file__).parent.parent))
    from tools.hosted_games import hosted_games_with_one_new_reply

    folder = Path(f"hosting-{games}").absolute()
    variables = hosted_games_with_one_new_reply(folder, games, SERVERS)
    return process("/usr/bin/env", *variables, *ORBIS, "fetch", folder / "host", fresh=(str(folder),))


def simulation(games: int) -> Work:
    return process(*ORBIS, "simulate", "--bots", "greedy,random", "--games", games)


def show_of_long_log(entries: int) -> Work:
    name = late_game(f"long-{entries}", 57)
    game = orbis_cli.load(name)
    last_move = orbis_cli.view(game)["last_move"]
    while len(game.events) < entries:
        game = orbis_cli.play(orbis_cli.undo(game), last_move)
    orbis_cli.save(game, name)
    return process(*ORBIS, "show", name)


def refusal_of_tiny_values() -> Work:
    Path("huge.json").write_text('{"log":[' + '"",' * (limits.FILE_BYTES // 3 - 9) + "0]}")
    return process(*ORBIS, "show", "huge.json", status=3)


def refusal_of_huge_mail() -> Work:
    Path("huge.eml").write_bytes(b"From: a@example.org\n\n" + b"x" * 4 * MAIL_BYTES)
    return process(*ORBIS, "receive", "huge.eml", "--into", save_to_show(), status=3)


def tap() -> Work:
    """By the clock, from the request to its answer, for each tile in turn."""
    command = [*ORBIS, "play", late_game("tapped", 53), "--web", "--no-open", "--json"]
    server = SERVERS.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
    SERVERS.callback(server.terminate)
    origin, token = re.search(
        r"(http://[\d.:]+)(/\w+/)", next(line for line in server.stdout if "http" in line)
    ).groups()

    def ask(request: dict) -> dict:
        sent = urllib.request.Request(f"{origin}{token}ask", json.dumps(request).encode(), {"Origin": origin})
        return json.load(urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sent))

    place, cells = ask({"act": "open"})["game"]["self"], itertools.cycle(range(9))

    def run() -> Sample:
        start = time.perf_counter()
        assert "draft" in ask({**place, "act": "choose", "choice": {"cell": next(cells)}})
        return time.perf_counter() - start, 0

    return run


def rows(rounds: int) -> list[Row]:
    few = max(3, rounds // 4)
    return [
        Row(
            "Late four-player `move`, against an empty Typer and pydantic program",
            lambda: late_move("hot-seat"),
            empty_program,
            rounds,
        ),
        Row(
            "The same `move`, against one in a seeded game",
            lambda: late_move("hot-seat"),
            lambda: late_move("seeded", seed=1),
            rounds,
        ),
        Row(
            "The same `move` with a seat, whose memory is written too",
            lambda: late_move("seated", seated=True),
            empty_program,
            rounds,
        ),
        Row(
            "Late sealed `move`, against the open one with no seat",
            lambda: late_move("sealed", sealed=True, seated=True),
            lambda: late_move("hot-seat"),
            rounds,
        ),
        Row(
            "Late `move` in Korean, against one in English",
            lambda: late_move_in("ko"),
            lambda: late_move_in("en"),
            rounds,
        ),
        Row("A tap on a tile in `play --web`, against one `show`", tap, show, rounds),
        Row("`--help`, against one `show`", lambda: process(*ORBIS, "--help"), show, rounds),
        Row("`status` of 200 finished four-player games, against one `show`", status_of_many, show, few),
        Row(
            "Late `move --push`, against `git pull`, `move`, `git commit` and `git push`",
            move_with_push,
            move_with_plain_git,
            rounds,
        ),
        Row("Idle `sync` of those 200 games, against one `show`", lambda: idle_sync(many_games()), show, few),
        Row(
            "Idle `sync` of 200 running games with a seat, half of them sealed, against one `show`",
            lambda: idle_sync(running_games()),
            show,
            few,
        ),
        Row(
            "`fetch` of a guest's reply, with its two mails, among 200 hosted games, against 20",
            lambda: guests_reply(200),
            lambda: guests_reply(20),
            few,
        ),
        Row("`simulate` of 1,000 games, against 100", lambda: simulation(1000), lambda: simulation(100), 1),
        Row("`show` of 600 log entries, against 57", lambda: show_of_long_log(600), show, few),
        Row("`show` of 1,800 log entries, against 57", lambda: show_of_long_log(1800), show, few),
        Row("Refusing 4 MiB of tiny values, against one `show`", refusal_of_tiny_values, show, few),
        Row("Refusing a mail of 64 MiB, against one `show`", refusal_of_huge_mail, show, few),
    ]


def main(rounds: str = "21", word: str = "", *rest: str) -> None:
    if rest or not rounds.isdecimal() or int(rounds) < 1:
        sys.exit(__doc__)
    every_row = rows(int(rounds))
    chosen = [row for row in every_row if word.lower() in row.label.lower()]
    if not chosen:
        sys.exit("\n".join([f"No row holds '{word}'. The rows are:", *(row.label for row in every_row)]))
    # An installed package is compiled, as the baseline's libraries are. A checkout may not be.
    compileall.compile_dir(Path(orbis_cli.__file__).parent, quiet=1)
    os.environ["ORBIS_HOME"] = os.path.abspath("home")
    os.environ["ORBIS_LANG"] = "en"
    os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
    print("| Work, against its baseline | Work | Baseline | Ratio of times |\n|---|---|---|---|")
    for row in chosen:
        compare(row)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, SERVERS:
        os.chdir(scratch)
        main(*sys.argv[1:])
