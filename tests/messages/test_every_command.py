"""Every command, through its outputs and its common refusals, in a language where English stands out."""

import html
import re
import shutil
from email import message_from_bytes, policy

import pytest

from orbis_cli.bots import levels
from orbis_cli.bots.simple import greedy_bot
from orbis_cli.cli.command_list import COMMANDS
from orbis_cli.store.editions import load_edition
from tests.support.git import subjects
from tests.support.pseudo_language import PSEUDO, SUBCOMMANDS, escaped_words

PLAYERS_OWN = ["Ann", "Bo", "Cy", "friday", "sunday", "zzz"]
BOTS = ["bot:random", "bot:greedy", "random", "greedy", "strong", "master"]
OTHER_PROGRAMS = ["git init", "pip install"]
NO_PROSE = re.compile(
    "|".join(
        [
            r"[\w./-]*\.(?:json|txt|eml|svg|png|html|secret|git)\b",
            r"\b[0-9a-f]{4}(?:[- ][0-9a-f]{4}){3,}\b",  # a code or a fingerprint may spell a word
            r"\w+@example\.org",
            r"BEGIN ORBIS CODE[\sA-Z0-9]*END ORBIS CODE",
            r"\bgit: .*",  # what git itself said
            r"^[a-z-]+ =.*",  # a setting and its value
            rf"^\W (?:{'|'.join([*COMMANDS, *(each.split()[1] for each in SUBCOMMANDS)])})  ",  # in the help
        ]
    ),
    re.MULTILINE,
)


def editions_own():
    edition = load_edition(None)
    pieces = [*edition.tiles, *edition.gods]
    return [edition.name, *(piece.id for piece in pieces), *(god.name for god in edition.gods)]


class Reader:
    """Runs commands, and notes the English in what they print."""

    def __init__(self, root):
        self.allowed = [*PLAYERS_OWN, *BOTS, *OTHER_PROGRAMS, *editions_own(), str(root)]
        self.escapes = []

    def read(self, source, text, also=()):
        if words := escaped_words(NO_PROSE.sub(" ", text), [*self.allowed, *also]):
            self.escapes.append(f"{source}: {words} in {text}")

    def runs(self, machine, *commands, status=0, also=()):
        for command in commands:
            run = machine.run(command)
            assert run.status == status, (command, run)
            self.read(command, run.out + run.err, also)

    def check(self):
        assert not self.escapes, "\n".join(self.escapes)


@pytest.fixture
def reader(pseudo_language, tmp_path, monkeypatch):
    monkeypatch.setitem(levels._BOTS, "strong", greedy_bot)
    return Reader(tmp_path)


@pytest.fixture
def shared_repository(ann, bo, tmp_path):
    path = tmp_path / "shared.git"
    ann.git("init", "--bare", path)
    for machine in (ann, bo):
        machine.git("clone", path, ".")
    return path


def text_in(markup):
    without_code = re.sub(r"<(script|style)\b.*?</\1>", "", markup, flags=re.DOTALL)
    labels = re.findall(r'\b(?:alt|title|aria-label)="([^"]*)"', without_code)
    return html.unescape("\n".join([re.sub(r"<[^>]*>", "\n", without_code), *labels]))


def test_an_open_game(reader, ann):
    reader.runs(ann, "status", "new --players Ann,Bo --seed 1 --name friday", "moves", "hint --steps 0")
    reader.runs(ann, "undo", "move save.json god zzz", "show --at 9", status=1)
    reader.runs(ann, "move save.json take 1,1 --dry-run", "move save.json take 1,1 --note zzz", "undo")
    reader.runs(ann, "move save.json take 2,2 waste", f"move save.json god {ann.json('show')['gods'][0]}")
    reader.runs(ann, "auto --bot greedy", "show", "show --at 1", "score", "log", "verify", "status")
    reader.runs(ann, "moves --at 1", "hint --at 0 --steps 0", "review --steps 0 --jobs 1")
    flags = ["--as Ann", "--as zzz", "--turn 9", "--after 00000000", "--exact", "at C1"]
    reader.runs(ann, *(f"move save.json take 1,1 {flag}" for flag in flags), status=1)
    reader.runs(ann, "resign --as Ann", "new --force --players Ann,Bo --name sunday")
    reader.check()


def test_what_is_mistyped_or_missing(reader, game):
    moves = ["", "zzz", "take", "take 9,9", "take 1,1 pay zzz"]
    reader.runs(game, *(f"move save.json {move}" for move in moves), status=2)
    reader.runs(game, "zzz", "take 2,1", "say zzz.txt zzz", "auto --bot zzz", status=2)
    reader.runs(game, "rules zzz", status=2, also=game.json("rules")["topics"])
    reader.runs(game, "new zzz.json --players Ann", "new zzz.json --sealed --seed 1", "config zzz", status=2)
    (game.folder / "cut.json").write_bytes(game.save.read_bytes()[:500])
    (game.folder / "zzz.json").write_text("{}")
    reader.runs(game, "new", "show none.json", "show cut.json", "show zzz.json", "show save.txt", status=3)
    reader.runs(game, "receive -", "seat import save.json", "restore none.json", status=3)
    reader.runs(game, "sync", "fetch", status=4)
    reader.runs(game, "status")
    reader.check()


def test_copies_and_seats(reader, ann, bo):
    reader.runs(ann, "new --players Ann,Bo,Cy --seed 1 --name friday", "join --as Ann")
    reader.runs(bo, "receive ../Ann/save.json", "join --as Bo", "receive ../Ann/save.json")
    shutil.copy(ann.save, ann.folder / "old.json")
    reader.runs(ann, "move save.json take 1,1", "status")
    reader.runs(ann, "move save.json take 1,1", "resign --as Bo", "agree", status=1)
    reader.runs(bo, "move save.json take 3,3 --as Ann")
    reader.runs(ann, "receive ../Bo/save.json", "move old.json take 1,1", status=3)
    reader.runs(ann, "restore old.json", "receive ../Bo/save.json --theirs", "handover save.json Cy")
    reader.runs(bo, "receive ../Ann/save.json", "agree", "log", "leave")
    reader.check()


def test_a_sealed_game(reader, ann, bo, cy):
    reader.runs(ann, "new --sealed --players Ann,Bo --name friday", "join --as Ann")
    reader.runs(ann, "move save.json take 1,1", "leave", status=1)
    reader.runs(bo, "receive ../Ann/save.json", "join --as Bo")
    reader.runs(ann, "receive ../Bo/save.json", "move save.json take 1,1", "seat export -o ann.secret")
    reader.runs(ann, "move save.json take 1,1 --as Bo", "hint", status=1)
    reader.runs(bo, "receive ../Ann/save.json", "move save.json take 1,1", "undo", "verify")
    reader.runs(cy, "seat import ../Ann/ann.secret", "receive ../Bo/save.json", "rekey --as Ann")
    reader.runs(bo, "receive ../Cy/save.json", "agree", "log", "status", "leave --forget-secret")
    reader.check()


def test_bots_editions_and_a_finished_game(reader, ann):
    reader.runs(ann, "new --players Ann,bot:random --name friday --seed 1", "move save.json take 1,1")
    reader.runs(ann, "new --force --players bot:greedy,bot:greedy,bot:random --name friday --seed 1")
    reader.runs(ann, "score", "log", "status", "simulate --bots random,random --games 2 --jobs 1 --seed 1")
    reader.runs(ann, "move save.json take 1,1", "hint", status=1)
    (ann.folder / "box.json").write_text(ann.ok("edition export"), encoding="utf-8")
    reader.runs(ann, "edition show", "edition check box.json")
    reader.check()


def test_the_group_and_its_guests(reader, ann):
    ann.ok("config address ann@example.org")
    ann.ok("new --seed 1 --name friday --pace 3d --players", "Bo <bo@example.org>,Cy <cy@example.org>")
    reader.runs(ann, "say save.json zzz --away tomorrow", "status", "standings", "log")
    reader.runs(ann, "handover save.json Bo", status=1)
    reader.runs(ann, "host save.json Bo --as Ann", "send", "leave --as Bo", "resign --as Cy")
    reader.runs(ann, "rematch save.json", "standings")
    reader.check()


def test_pictures_and_the_page(reader, game):
    game.play(turns=2)
    reader.runs(game, "render -o board.svg", "render -o board.html")
    reader.runs(game, "render -o zzz.txt", status=2)
    for name in ("board.svg", "board.html"):
        reader.read(name, text_in((game.folder / name).read_text(encoding="utf-8")))
    reader.check()


def test_mail_as_files(reader, game, bo):
    reader.runs(game, "address save.json Bo bo@example.org", "address save.json", "config", also=[PSEUDO])
    for name in ("Ann", "Bo"):
        game.ok(f"address save.json {name} --language {PSEUDO}")
    reader.runs(game, "config address ann@example.org", "send --out turn.eml")
    reader.runs(bo, "receive ../Ann/turn.eml")
    reader.runs(game, "send --out save.json", status=3)
    mail = message_from_bytes((game.folder / "turn.eml").read_bytes(), policy=policy.default)
    reader.read("subject", mail["Subject"])
    reader.read("mail", mail.get_body(("plain",)).get_content())
    reader.check()


def test_git_with_commits_in_english(reader, shared_repository, ann, bo):
    reader.runs(ann, "new --players Ann,Bo --seed 1 --name friday --language en --push", "join --as Ann")
    reader.runs(bo, "sync", "join --as Bo")
    reader.runs(ann, "move save.json take 1,1 waste --push", "verify --since HEAD~")
    reader.runs(bo, "move save.json take 1,1 --push", status=3)
    reader.runs(bo, "move save.json take 2,2", "status")
    reader.runs(ann, "undo --push")
    reader.runs(bo, "sync", status=3)
    reader.runs(bo, "sync save.json --theirs")
    reader.check()
    assert subjects(shared_repository) == [
        "friday: new game",
        "friday: turn 1, Ann: take 1,1 waste at right",
        "friday: after turn 1, UNDO: Ann took back turn 1 (take 1,1 waste at right), "
        "having seen the next tile",
    ]


def test_usage_errors(reader, ann):
    flags = ["--zzz", "--jso", "--at", "--at zzz", "--json=zzz", "zzz zzz"]
    reader.runs(ann, *(f"show {flag}" for flag in flags), status=2)
    reader.runs(ann, "host", "seat", "seat zzz", "simulate --games 0", status=2)
    reader.runs(ann, "board", status=2, also=["board"])
    reader.check()


def test_help(reader, ann):
    reader.runs(ann, "--help", "help", *(f"{command} --help" for command in [*COMMANDS, *SUBCOMMANDS]))
    reader.check()


def test_what_is_shared_or_read_by_a_script_is_the_same_as_in_english(pseudo_language, ann, monkeypatch):
    def outputs():
        commands = ["show", "moves", "score", "log", "status", "verify", "edition show", "show --at 9", "zzz"]
        return [ann.board, *(ann.run(command, "--json") for command in commands)]

    ann.ok("new --seed 1 --players 3 --language en")
    ann.play(turns=2)
    ann.ok("undo")
    spoken = outputs()
    assert not ann.ok("log").isascii() and ann.save.read_bytes().isascii()
    monkeypatch.setenv("ORBIS_LANG", "en")
    ann.save.with_suffix(".txt").unlink()
    ann.ok("show")
    assert outputs() == spoken
