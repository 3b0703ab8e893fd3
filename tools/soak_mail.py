"""Three players and a guest play and talk by mail, and are killed. `watch` must then tell everyone, once.

Ann hosts Di. In two games of three, Ann and Bo also share a repository. The servers are the tests' own.
"""

import itertools
import logging
import random
import shlex
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from orbis_cli.record.game import Game
from orbis_cli.record.save_file import SaveReader
from tests.support.alerts import alert_server
from tests.support.guests import moves_of, read_mail, reply_to, text_of
from tests.support.mail_servers import PASSWORD, Authority, dovecot, smtp_server
from tools.soak_world import KILLED, NAMES, Fault, Outcome, World

HOST, GUEST = "Ann", "Di"


def address_of(name: str) -> str:
    return f"{name.lower()}@example.org"


class MailWorld(World):
    """It carries the mail after each command. Only what a killed command sent may come a second time."""

    def __init__(self, root: Path, smtp: Any, mailboxes: Any, channel: Any) -> None:
        super().__init__(root)
        self.smtp, self.mailboxes, self.channel = smtp, mailboxes, channel
        self.env |= {"ORBIS_MAIL_PASSWORD": PASSWORD, "NO_PROXY": "127.0.0.1"}
        self.guests_mails: list[EmailMessage] = []
        self.alerted_at: set[tuple[str, str]] = set()  # a player, and the log's head
        self._times: Counter[tuple[str, ...]] = Counter()
        self._noted: set[tuple[str, ...]] = set()

    def game_of(self, player: str) -> Game:
        return self.games_of(player)["save.json"]

    def orbis(self, player: str, command: str, kill_at: int | None = None, kill_at_mail: int = 0) -> Outcome:
        outcome = super().orbis(player, command, kill_at, kill_at_mail)
        envelopes, self.smtp.envelopes = self.smtp.envelopes, []
        self.counts["kills just after a mail"] += outcome.status == KILLED and bool(kill_at_mail)
        for envelope in envelopes:
            mail = read_mail(envelope.content)
            for address in envelope.rcpt_tos:
                self._count("mails", (player, address, self._content_of(mail)), outcome)
                if address == address_of(GUEST):
                    self.guests_mails.append(mail)
                else:
                    self.mailboxes.deliver(address, envelope.content)
        for alert in self.channel.taken():
            self.alerted_at |= {(player, self.game_of(player).head)} if "your turn" in alert else set()
            self._count("alerts", (player, self.game_of(player).head, alert), outcome)
        return outcome

    def _content_of(self, mail: Any) -> str:
        for part in mail.walk():
            if (part.get_filename() or "").endswith(".json"):
                return SaveReader().read(part.get_payload(decode=True), Path("save.json")).hash
        return f"{mail['Subject']} {mail['In-Reply-To']} {text_of(mail)}"

    def _count(self, kind: str, what: tuple[str, ...], outcome: Outcome) -> None:
        if what in self._noted:
            raise Fault(f"This was sent again, with no kill to explain it: {what}")
        if outcome.status != KILLED:
            self._noted.add(what)
        self._times[what] += 1
        self.counts[kind] += 1
        self.counts[f"{kind} sent a second time"] += self._times[what] == 2
        self.counts[f"{kind} sent again after a further kill"] += self._times[what] > 2


@contextmanager
def mail_world(root: Path) -> Iterator[MailWorld]:
    authority = Authority(root)
    logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of itself at each login
    with dovecot(authority) as mailboxes, smtp_server(authority) as smtp, alert_server() as channel:
        yield MailWorld(root, smtp, mailboxes, channel)


class MailSoak:
    """Nobody plays from a copy that is behind, so there are no forks here. The other soaks have those."""

    def __init__(self, world: MailWorld, chance: random.Random) -> None:
        self.world, self.chance = world, chance
        self.order = [HOST, *chance.sample([*NAMES[1:], GUEST], 3)]
        self.in_git = NAMES[:2] if chance.random() < 2 / 3 else ()
        self.words = (f"word{number}x" for number in itertools.count())
        self.holding_back: set[str] = set()  # these changed the game without --send, which takes a sync
        self.replies: list[str] = []
        self.guests_words: list[str] = []

    def flags(self, player: str) -> str:
        return " --push --send" if player in self.in_git else " --send"

    def start(self) -> None:
        world = self.world
        world.git(".", f"init --bare {world.remote.name}")
        for player in NAMES:
            if player in self.in_git:
                world.git(player, f"clone {shlex.quote(str(world.remote))} .")
            world.require(
                player,
                f"setup address={address_of(player)} user={address_of(player)} smtp-host=127.0.0.1 "
                f"smtp-port={world.smtp.port} imap-host=127.0.0.1 imap-port={world.mailboxes.port} "
                + shlex.quote(f"ca-file={world.mailboxes.authority.file}"),
            )
            world.require(player, f"config notify {world.channel.url}")
        players = ",".join(f"{name} <{address_of(name)}>" for name in self.order)
        kind = self.chance.choice(["", "", "", "--sealed", f"--seed {self.chance.randrange(1000)}"])
        world.require(HOST, f"new --players '{players}' {kind}")
        world.require(HOST, f"join --as {HOST}")
        world.require(HOST, f"host save.json {GUEST}{self.flags(HOST)}")
        for player in NAMES[1:]:
            invitation = f"fetch --accept {world.game_of(HOST).id[:8]} --into save.json"
            world.require(player, "sync" if player in self.in_git else invitation)
            world.require(player, f"join --as {player}")
            self.holding_back.add(player)
        self.settle()

    def step(self) -> None:
        deeds = {self.play: 8, self.undo: 2, self.say: 4, self.collect: 10, self.guest_says: 2}
        is_down = self.chance.random() < 0.12
        self.world.smtp.verdict = "451 try again later" if is_down else None
        self.world.typed += ["# The mail server refuses everything for one step."] * is_down
        self.chance.choices(list(deeds), list(deeds.values()))[0]()
        self.world.smtp.verdict = None

    def risk(self, player: str, command: str) -> None:
        luck, last_call = self.chance.random(), 45 if player in self.in_git else 12
        kill_at = self.chance.randint(1, last_call) if luck < 0.3 else None
        self.world.orbis(player, command, kill_at, self.chance.choice([1, 1, 2]) if luck > 0.7 else 0)

    def change(self, player: str, command: str) -> None:
        if self.chance.random() < 0.15:
            self.holding_back.add(player)
            self.risk(player, command)
        else:
            self.risk(player, command + self.flags(player))

    def furthest(self) -> Game:
        return max(map(self.world.game_of, NAMES), key=lambda game: len(game.events))

    def is_up_to_date(self, player: str) -> bool:
        if self.world.game_of(player).head != self.furthest().head:
            self.risk(player, "watch --once")
        self.world.require(player, "show")
        return self.world.game_of(player).head == self.furthest().head

    def play(self) -> None:
        for player in self.furthest().names(self.furthest().awaited):
            if player == GUEST:
                self.guest_plays()
                self.risk(HOST, "watch --once")
            elif self.is_up_to_date(player):
                self.change(player, "auto --bot random")

    def undo(self) -> None:
        for seat in self.furthest().awaited:
            player = self.order[seat - 1]
            may_cross_a_reply = self.order[seat] == GUEST and player != HOST
            if player != GUEST and not may_cross_a_reply and self.is_up_to_date(player):
                self.change(player, "undo")

    def say(self) -> None:
        self.change(self.chance.choice(NAMES), f"say save.json {next(self.words)}")

    def collect(self) -> None:
        self.risk(self.chance.choice(NAMES), self.chance.choice(["watch --once"] * 3 + ["sync", "fetch"]))

    def guest_plays(self) -> None:
        offers = [mail for mail in self.world.guests_mails if moves_of(mail)]
        if offers:
            self.reply(offers[-1], moves_of(offers[-1])[0])

    def guest_says(self) -> None:
        self.guests_words.append(next(self.words))
        self.reply(self.world.guests_mails[-1], f"say {self.guests_words[-1]}")

    def reply(self, mail: EmailMessage, text: str) -> None:
        raw = reply_to(mail, text)
        self.replies.append(read_mail(raw)["Message-ID"])
        self.world.mailboxes.deliver(address_of(HOST), raw)
        self.world.typed.append(f"{GUEST} replies: {text}")

    def settle(self) -> Game:
        """Until a whole round of watching sends nothing."""
        world = self.world
        while self.holding_back:
            world.require(self.holding_back.pop(), "sync")
        for _ in range(5):
            before = (world.counts["mails"], {world.game_of(player).hash for player in NAMES})
            for player in NAMES:
                world.require(player, "watch --once")
            if before == (world.counts["mails"], {world.game_of(HOST).hash}):
                return self.checked(world.game_of(HOST))
        raise Fault("Watching does not bring everyone to one game, or never stops mailing.")

    def checked(self, game: Game) -> Game:
        world, told = self.world, " ".join(map(text_of, self.world.guests_mails))
        for player in NAMES:
            if '"unsent": true' in world.orbis(player, "status --json").output:
                raise Fault(f"Everyone has the game, but {player} is told that it is unsent.")
            if game.turns and player in game.names(game.awaited) and not self.was_alerted(player, game):
                raise Fault(f"{player} was not alerted to their turn.")
        for saying in game.sayings:
            if saying.player != GUEST and str(saying.text) not in told:
                raise Fault(f"The guest never heard {saying.text}.")
        if sorted(self.guests_words) != sorted(
            str(each.text) for each in game.sayings if each.player == GUEST
        ):
            raise Fault("A word of the guest's was lost, or said twice.")
        if unanswered := set(self.replies) - {str(mail["In-Reply-To"]) for mail in world.guests_mails}:
            raise Fault(f"The guest got no answer to {unanswered}.")
        if game.over or GUEST in game.names(game.awaited):
            for entry in (turn.entry for turn in game.turns):
                if f"{entry.turn}. {entry.player}" not in told:
                    raise Fault(f"The guest was never told of turn {entry.turn}.")
        return game

    def was_alerted(self, player: str, game: Game) -> bool:
        """An undo brings back a turn that may have had its alert, and a resignation moves the head."""
        since = next(n for n, entry in enumerate(game.log) if entry.hash == game.turns[-1].entry.hash)
        return any((player, entry.hash) in self.world.alerted_at for entry in game.log[since:])

    def finish(self, play_out: bool) -> None:
        world, game = self.world, self.settle()
        for turn in itertools.count():
            if game.over:
                break
            player = game.names(game.awaited)[0]
            if player == GUEST:
                self.guest_plays()
                world.require(HOST, "watch --once")
            else:
                world.require(player, "sync")
                command = "auto --bot random" if play_out or turn < len(self.order) else "resign --yes"
                world.require(player, command + self.flags(player))
                if GUEST in world.game_of(player).names(world.game_of(player).awaited):
                    world.require(HOST, "watch --once")
            if self.furthest().head == game.head:
                raise Fault(f"{player} is stuck.")
            game = self.furthest()
        game = self.settle()
        world.counts.update({"games finished": 1, "turns": len(game.turns), "words": len(game.sayings)})
