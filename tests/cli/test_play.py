"""`orbis play`, on a real pseudo-terminal."""

import os
import re
import signal
import sys
import time

import pexpect
import pytest
from prompt_toolkit.document import Document

import orbis_cli
from orbis_cli.cli.main import main
from orbis_cli.cli.playing.prompt import NextWord
from tests.support.games import played
from tests.support.machine import needs_posix
from tests.support.mail_servers import PASSWORD, Authority, dovecot

pytestmark = needs_posix

MOVE, GO_ON = r"Your move, \w+", "Enter to go on"
CTRL_C, CTRL_D, ENTER = "\x03", "\x04", ""
# The default of a question, with which every question ends.
QUESTION = r"\[[^\[\]\r\n\x1b]*\]:? $"


class Terminal:
    """The program in a fork of this process, which spares each run Python's start."""

    def __init__(self, machine, command="play", term="dumb"):
        import pty

        from pexpect.fdpexpect import fdspawn

        env = machine.env | {"TERM": term, "PROMPT_TOOLKIT_NO_CPR": "1"}
        self.pid, self.descriptor = pty.fork()
        if not self.pid:
            self._become_the_program(machine, command, env)
        self.child, self.output = fdspawn(self.descriptor, encoding="utf-8", timeout=30), ""

    def _become_the_program(self, machine, command, env):
        status = 99
        try:
            signal.signal(signal.SIGINT, signal.default_int_handler)
            os.chdir(machine.folder)
            os.environ.update(env)
            sys.stdin, sys.stdout, sys.stderr = os.fdopen(0), os.fdopen(1, "w"), os.fdopen(2, "w")
            status = main(command.split())
        finally:
            os._exit(status)

    def wait_for(self, *patterns):
        found = self.child.expect([*patterns, pexpect.EOF])
        self.output += self.child.before + (self.child.after if found < len(patterns) else "")
        return patterns[found] if found < len(patterns) else None

    def type(self, line):
        if line == CTRL_C:
            # Python does not act on a signal that comes between printing a prompt and beginning to read.
            time.sleep(0.3)
        self.child.send(line if line in (CTRL_C, CTRL_D) else line + "\r")

    def talk(self, *dialogue):
        for pattern, answer in dialogue:
            assert self.wait_for(pattern), self.output
            self.type(answer)
        assert self.wait_for(MOVE, GO_ON, QUESTION) is None, self.output
        return self.end()

    def end(self):
        self.child.close()
        assert "Traceback" not in self.output
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def play_moves(machine, terminal):
    """Type a legal move at each prompt, and take every default."""
    while found := terminal.wait_for(MOVE + r" .*help\): ", GO_ON, QUESTION):
        terminal.type(orbis_cli.moves(machine.game)[0] if found.startswith(MOVE) else ENTER)
    assert terminal.end() == 0, terminal.output
    return terminal.output


def take(machine):
    return orbis_cli.moves(machine.game)[0]


def test_two_people_finish_a_game_through_git(remote, ann, bo):
    for machine in (ann, bo):
        machine.git("clone", remote, ".")
    ann.ok("new --players Ann,Bo --seed 1 --push")
    for turn, machine in enumerate([ann, bo] * 15, start=1):
        terminal = Terminal(machine)
        if turn <= 2:
            assert terminal.wait_for("Who are you"), terminal.output
            terminal.type(machine.name)
        play_moves(machine, terminal)
        assert machine.turn == turn, terminal.output
    assert "game over" in play_moves(ann, Terminal(ann))
    assert ann.game.over and ann.game.hash == bo.game.hash
    assert [ann.json("config")["name"], bo.json("config")["name"]] == ["Ann", "Bo"]


def test_an_empty_folder_gets_a_game_against_a_bot_that_is_played_to_the_end(ann):
    terminal = Terminal(ann)
    for question, answer in [("against a bot", ENTER), ("your name", ENTER), ("your name", "Ann")]:
        assert terminal.wait_for(question + r".*[:?] $"), terminal.output
        terminal.type(answer)
    assert "orbis rematch" in play_moves(ann, terminal) and ann.game.over


def test_the_command_on_a_board_can_be_typed_at_the_prompt(game):
    line = f"orbis move save.json {take(game)} --after"
    dialogue = [(MOVE, f"{line} 00000000"), (MOVE, f"{line} {game.game.short_hash}"), (MOVE, "quit")]
    assert Terminal(game).talk(*dialogue) == 0 and game.turn == 1


def test_the_words_at_the_prompt(game):
    words = ["help", "moves", "score", "log", "board", "rules gods", "rules zzz", "hnit", "take 9,9", "undo"]
    dialogue = [(MOVE, line) for line in [*words, take(game), "say Hello"]]
    dialogue += [(MOVE, "undo Oops"), (MOVE, "skip")]
    terminal = Terminal(game)
    assert terminal.talk(*dialogue) == 0
    assert "Did you mean 'hint'?" in terminal.output
    assert [entry.kind for entry in game.game.log] == ["turn", "undo"]
    assert [(saying.player, saying.text) for saying in game.game.sayings] == [("Bo", "Hello")]


@pytest.mark.parametrize("term", ["dumb", "xterm"])
@pytest.mark.parametrize(("key", "status"), [(CTRL_C, 130), (CTRL_D, 0)])
def test_stopping_loses_nothing(game, term, key, status):
    terminal = Terminal(game, term=term)
    for prompt, typed in [("move, Ann", take(game)), ("move, Bo", key)]:
        assert terminal.wait_for(prompt), terminal.output
        terminal.type(typed)
    terminal.wait_for()
    assert (terminal.end(), game.turn) == (status, 1)


def test_a_bare_cell_and_a_command_for_the_shell_are_understood(game):
    lines = ["1,2", "orbis undo save.json", "orbis move save.json god fire", "orbis moves", "quit"]
    assert Terminal(game).talk(*((MOVE, line) for line in lines)) == 0
    assert [getattr(entry, "move", None) for entry in game.game.log] == [
        "take 1,2 at right",
        None,
        "god fire",
    ]


def test_the_prompt_takes_korean_whatever_it_speaks(game):
    dialogue = [
        (MOVE, line) for line in ["도움말", "규칙 화산", "1,2 가져가기", "무르기", "신 불", "말 안녕"]
    ]
    dialogue += [(MOVE, "종료")]
    terminal = Terminal(game)
    assert terminal.talk(*dialogue) == 0
    assert "EFFECTS" in terminal.output
    moves = [getattr(entry, "move", None) for entry in game.game.log]
    assert moves == ["take 1,2 at right", None, "god fire"]
    assert [saying.text for saying in game.game.sayings] == ["안녕"]


@pytest.mark.parametrize(("typed", "offered"), [("", "take"), ("가", "가져가기"), ("가져가기 ", "1,2")])
def test_completion_follows_the_language_being_typed(typed, offered):
    completer = NextWord(lambda: ["take 1,2", "가져가기 1,2"])
    assert [each.text for each in completer.get_completions(Document(typed), None)] == [f"{offered} "]


def test_a_sealed_game_at_one_keyboard_ends_with_its_bot(ann):
    ann.ok("new --sealed --players Ann,Bo,bot:random")
    for name in ("Ann", "Bo"):
        ann.ok("join --as", name)
    for name in ["Ann", "Bo"] * 14 + ["Ann"]:
        ann.ok("auto --bot random --as", name)
    last = ann.json("moves --as Bo")["moves"][0]
    terminal = Terminal(ann)
    assert terminal.wait_for("Is only Bo looking") and "1,1" not in terminal.output
    terminal.type("y")
    while found := terminal.wait_for(MOVE, GO_ON, QUESTION):
        terminal.type(last if found == MOVE else ENTER)
    assert terminal.end() == 0 and ann.game.over


def test_tab_completes_a_move(game):
    terminal = Terminal(game, term="xterm")
    for prompt, keys in [("move, Ann", "god sol\t"), ("itude", "\r"), ("move, Bo", CTRL_D)]:
        assert terminal.wait_for(prompt), terminal.output
        terminal.child.send(keys)
    terminal.wait_for()
    assert terminal.end() == 0 and game.game.log[0].move == "god solitude"


def test_a_game_passed_by_hand_leaves_time_to_undo(pair):
    ann, _ = pair
    assert Terminal(ann).talk((MOVE, take(ann)), (GO_ON, "undo"), (MOVE, "quit")) == 0
    assert [entry.kind for entry in ann.game.log] == ["turn", "undo"]


def test_a_lost_network_keeps_the_turn_for_the_next_time(clones, remote):
    ann, bo = clones
    away = remote.rename(remote.with_name("away"))
    terminal = Terminal(ann)
    assert terminal.talk((MOVE, take(ann))) == 4 and ann.turn == 1
    assert "saved and kept here" in terminal.output
    away.rename(remote)
    assert Terminal(ann).talk() == 0
    assert Terminal(bo).talk((MOVE, "quit")) == 0 and bo.turn == 1
    assert Terminal(ann, "play save.json").talk((GO_ON, "undo"), (MOVE, "quit")) == 0
    bo.ok("sync")
    assert bo.turn == 0


@pytest.mark.parametrize("command", ["play first.json", "play"])
def test_the_news_of_a_game_that_was_not_visited_stays_unseen(clones, command):
    ann, bo = clones
    bo.ok("new first.json --players Bo,Ann --seed 2 --push")
    bo.ok("join first.json --as Bo")
    ann.ok("move save.json take 1,1 --push")
    assert Terminal(bo, command).talk((MOVE, "quit")) == 0 and bo.turn == 1
    bo.refused(3, "unseen-turns", "move save.json", take(bo))


def test_it_follows_a_save_that_was_renamed_at_the_remote(clones):
    ann, bo = clones
    ann.git("mv", "save.json", "friday.json")
    ann.git("commit", "-m", "Rename")
    ann.git("push")
    assert Terminal(bo, "play save.json").talk((GO_ON, "quit")) == 0
    assert (bo.folder / "friday.json").is_file() and not (bo.folder / "save.json").exists()


def test_a_game_whose_first_push_failed_is_pushed_and_its_copy_is_not(clones, remote):
    ann, _ = clones
    away = remote.rename(remote.with_name("away"))
    assert ann.run("new late.json --players Ann,Bo --seed 2 --push").status == 4
    away.rename(remote)
    ann.ok("join late.json --as Ann")
    (ann.folder / "copy.json").write_bytes((ann.folder / "late.json").read_bytes())
    assert not orbis_cli.Session(ann.folder / "copy.json", home=ann.home).as_it_travels().passes_on
    assert Terminal(ann, "play late.json").talk((MOVE, "take 1,1")) == 0
    assert "take 1,1" in ann.git("show", "origin/main:late.json")


@pytest.mark.parametrize("start", ["take", "god", "가져가기", "가져오기", "신", "신타일"])
def test_a_move_typed_in_the_wrong_place_is_recognised(game, start):
    assert f"orbis move {start} 1,1" in game.refused(2, "usage", f"{start} 1,1")


def test_bad_and_forked_games_block_no_other_and_a_private_one_stays_here(clones):
    ann, bo = clones
    ann.ok("move save.json take 1,1")
    bo.ok("move save.json take 3,3 --as Ann --push")
    (ann.folder / "bad.json").write_text('{"format": "orbis-save"')
    ann.ok("new solo.json --players Ann,bot:greedy --seed 1")
    solo = ann.folder / "solo.json"
    move = orbis_cli.moves(orbis_cli.load(solo))[0]
    assert Terminal(ann).talk((MOVE, move), (MOVE, "skip")) == 3
    assert orbis_cli.load(solo).position.turn == 2
    assert "solo.json" not in ann.git("ls-tree", "--name-only", "origin/main")


def test_it_offers_to_join_a_sealed_game_and_to_agree(remote, ann, bo, cy):
    for machine in (ann, bo, cy):
        machine.git("clone", remote, ".")
        machine.ok("config name", machine.name)
    ann.ok("new --sealed --players Ann,Bo,Cy --push")
    assert Terminal(ann).talk(("Join the sealed.*: $", "n")) == 0 and not ann.game.joins
    for machine in (ann, bo, cy):
        assert Terminal(machine).talk(("Join the sealed.*: $", "y")) == 0
    terminal = Terminal(ann)
    assert terminal.talk((MOVE, "quit")) == 0 and "face down" not in terminal.output
    bo.ok("handover save.json Ann --push")
    assert Terminal(cy).talk(("Agree, as Cy.*: $", "y")) == 0
    assert cy.game.handed_over == [0]


def test_it_takes_an_invitation_from_the_mailbox_and_answers_by_mail(ann, bo, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ORBIS_MAIL_PASSWORD", PASSWORD)
    ann.ok("new --seed 1 --players", "Ann <ann@example.org>,Bo <bo@example.org>")
    ann.play()
    ann.ok("send --out turn.eml")
    authority = Authority(tmp_path_factory.mktemp("tls"))
    with dovecot(authority) as mailboxes:
        mailboxes.deliver("bo@example.org", (ann.folder / "turn.eml").read_bytes())
        server = ["imap-host=127.0.0.1", f"imap-port={mailboxes.port}", f"ca-file={authority.file}"]
        bo.ok("setup name=Bo address=bo@example.org", *server)
        assert Terminal(bo).talk(("invited.*: $", "y"), (MOVE, take(ann))) == 0
    (answer,) = bo.folder.glob("*.eml")
    ann.ok("receive", answer)
    assert ann.turn == 2


def test_a_move_chosen_on_an_old_board_is_not_played(game):
    terminal = Terminal(game)
    assert terminal.wait_for(MOVE)
    game.ok("move save.json take 3,3")
    terminal.type("take 1,1")
    assert terminal.talk(("move, Bo", "quit")) == 0 and game.turn == 1
    assert "changed" in terminal.output.rpartition("Market")[2]  # below the new board, so still in view


def test_without_a_terminal_it_points_to_move(game):
    assert game.refused(2, "usage", "play").commands == ["move take 2,1"]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("", ["take ", "hint "]), ("take ", ["1,1 ", "2,1 "]), ("TAKE 2,1 at b", ["B1 "]), ("take 3", [])],
)
def test_completion_offers_the_next_word(typed, offered):
    completer = NextWord(lambda: ["take 1,1 at left", "take 2,1 at B1", "take 2,1 at left", "hint"])
    assert [each.text for each in completer.get_completions(Document(typed), None)] == offered


@pytest.mark.parametrize(("height", "pyramids"), [(24, 1), (50, 4)])
def test_the_board_and_the_prompt_keep_to_the_terminal(ann, monkeypatch, height, pyramids):
    monkeypatch.setenv("LINES", str(height))
    orbis_cli.save(played(36, "Ann,Bo,Cy,Di"), ann.folder / "save.json")
    ann.ok("join save.json --as Ann")
    terminal = Terminal(ann)
    assert terminal.talk((MOVE, "quit")) == 0
    shown = re.search(r"(?s)Round 10 .*Your move", terminal.output)[0]
    assert len(shown.splitlines()) <= height and shown.count("\nA: [") == pyramids
