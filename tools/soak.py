"""Three players do random things to their games, then must finish them by the messages' advice alone.

    python -m tools.soak SEEDS [FIRST_SEED]

Each seed is played twice: by git or by files, and by mail with a guest, as tools/soak_mail.py tells.
A seed fixes what the players choose. Ids, secrets and bots' moves differ from run to run, so a fault is
printed with all that was typed. Needs git, Dovecot, and `fork`, which Windows lacks.
"""

import importlib
import io
import itertools
import pkgutil
import random
import shlex
import shutil
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

import orbis_cli
from orbis_cli.cli.main import main
from orbis_cli.exchange.apprise import is_usable
from orbis_cli.record.game import Game
from tools.soak_mail import MailSoak, mail_world
from tools.soak_world import NAMES, Fault, Outcome, World

STEPS = 60
PLAYED_OUT_EVERY = 4  # the other seeds end by resignation after one more round, which is far quicker


class Soak:
    """Players who pass files around. `GitSoak` adds a repository."""

    push = ""

    def __init__(self, world: World, chance: random.Random) -> None:
        self.world, self.chance = world, chance
        self.numbers = itertools.count(1)
        self.started: list[Game] = []

    def start(self) -> None:
        for file in ["save.json", "second.json"][: self.chance.choice([1, 2])]:
            self.world.require("Ann", self.new_game(file) + self.push)
            game = self.world.games_of("Ann")[file]
            self.started.append(game)
            self.seat_everyone(game)
        self.settle()

    def new_game(self, file: str) -> str:
        kind = self.chance.choice(["", "", "", "--sealed", f"--seed {self.chance.randrange(1000)}"])
        return f"new {file} --players {','.join(NAMES)} --name game{next(self.numbers)} {kind}"

    def seat_everyone(self, game: Game) -> None:
        for before, player in zip(("Ann", *NAMES), NAMES, strict=False):
            self.bring(game, before, player)
            self.world.require(player, f"join {self.world.file_of(player, game)} --as {player}{self.push}")

    def bring(self, game: Game, sender: str, player: str) -> None:
        if sender != player:
            self.world.require(player, self.receiving(game, sender, player))

    def receiving(self, game: Game, sender: str, player: str) -> str:
        into = self.world.file_of(player, game) or f"{game.name}-{next(self.numbers)}.json"
        return f"receive ../{sender}/{self.world.file_of(sender, game)} --into {into}"

    def deeds(self) -> dict[Callable[[str, str], None], int]:
        return {
            self.play: 12,
            self.undo: 3,
            self.receive: 10,
            self.replace: 1,
            self.rename: 2,
            self.move_house: 1,
        }

    def step(self) -> None:
        player, deeds = self.chance.choice(NAMES), self.deeds()
        file = self.chance.choice(list(self.world.games_of(player)) or ["save.json"])
        self.chance.choices(list(deeds), list(deeds.values()))[0](player, file)

    def risk(self, player: str, command: str) -> Outcome:
        """Type it, perhaps to be killed, and perhaps do as a refusal advises."""
        last_call = 32 if "--push" in command or command.startswith("sync") else 4
        kill_at = self.chance.randint(1, last_call) if self.chance.random() < 0.4 else None
        outcome = self.world.orbis(player, command, kill_at)
        if self.chance.random() < 0.5:
            for advice in outcome.advice[:1]:
                # Nobody takes another's seat, or types a placeholder.
                if advice.startswith("orbis ") and not advice.startswith(("orbis join", "orbis new")):
                    self.risk(player, advice.removeprefix("orbis "))
        return outcome

    def change(self, player: str, file: str, command: str) -> None:
        self.risk(player, command)

    def play(self, player: str, file: str) -> None:
        game = self.world.games_of(player).get(file)
        if game and game.awaited:
            player = NAMES[min(game.awaited)]
            file = self.world.file_of(player, game) or file
        move = f"move {file} take {self.chance.randint(1, 3)},{self.chance.randint(1, 3)}"
        self.change(player, file, self.chance.choice([move, *[f"auto {file} --bot random"] * 2]))

    def undo(self, player: str, file: str) -> None:
        game = self.world.games_of(player).get(file)
        if game and game.awaited:
            player = NAMES[min(game.awaited) - 1]
            file = self.world.file_of(player, game) or file
        self.change(player, file, f"undo {file}")

    def receive(self, sender: str, file: str) -> None:
        player = self.chance.choice([name for name in NAMES if name != sender])
        if game := self.world.games_of(sender).get(file):
            self.risk(player, self.receiving(game, sender, player))

    def replace(self, player: str, file: str) -> None:
        self.change(player, file, self.new_game(file) + " --force")

    def rename(self, player: str, file: str) -> None:
        folder, name = self.world.root / player, f"renamed{next(self.numbers)}.json"
        if (folder / file).exists():
            (folder / file).rename(folder / name)
            self.world.typed.append(f"{player}: mv {file} {name}")

    def move_house(self, player: str, _file: str) -> None:
        """The player's home is lost, as on a new computer. A sealed game would need a new key."""
        world, games = self.world, self.world.games_of(player)
        if not any(game.draws.needs_keys for game in [*self.started, *games.values()]):
            shutil.rmtree(world.root / f"{player}-home", ignore_errors=True)
            world.typed.append(f"{player}: rm -r ../{player}-home")
            world.counts["homes lost"] += 1
            for file in games:
                world.orbis(player, f"join {file} --as {player}")

    def settle(self) -> list[Game]:
        """Everyone sends to everyone. At a fork the receiver gives way."""
        world, settled = self.world, []
        for game in self.started:
            for sender, player in [*itertools.permutations(NAMES, 2)] * 2:
                file = world.file_of(sender, game)
                if file and not world.has(player, world.games_of(sender)[file]):
                    world.insist(player, self.receiving(game, sender, player), tries=2)
            if file := world.file_of("Ann", game):
                settled.append(world.games_of("Ann")[file])
        return self.agreed(settled)

    def agreed(self, games: list[Game]) -> list[Game]:
        for player, game in itertools.product(NAMES, games):
            if game.hash not in [held.hash for held in self.world.games_of(player).values()]:
                raise Fault(f"{player} does not have '{game.name}' as the others do.")
        return games

    def finish(self, play_out: bool) -> None:
        for game in self.settle():
            if game.id not in [each.id for each in self.started]:
                self.seat_everyone(game)
            self.finish_game(game, play_out)
        for game in self.settle():
            if not game.over:
                raise Fault(f"'{game.name}' did not end.")
            self.world.counts["games finished"] += 1

    def finish_game(self, game: Game, play_out: bool) -> None:
        world, player = self.world, NAMES[-1]
        for turn in itertools.count():
            game = world.games_of(player)[str(world.file_of(player, game))]
            if game.over:
                return
            sender, player = player, NAMES[min(game.awaited)]
            self.bring(game, sender, player)
            file = world.file_of(player, game)
            command = f"auto {file} --bot random" if play_out or turn < len(NAMES) else f"resign {file} --yes"
            outcome = world.insist(player, command + self.push)
            if outcome.status and world.games_of(player)[str(file)].hash == game.hash:
                raise Fault(f"{player} is stuck:\n{outcome.output}")
            if outcome.status:
                self.settle()  # the advice has restored turns that the others lack


class GitSoak(Soak):
    push = " --push"

    def start(self) -> None:
        self.world.git(".", f"init --bare {self.world.remote.name}")
        for player in NAMES:
            self.world.git(player, f"clone {shlex.quote(str(self.world.remote))} .")
        super().start()

    def bring(self, game: Game, sender: str, player: str) -> None:
        self.world.require(player, "sync")

    def deeds(self) -> dict[Callable[[str, str], None], int]:
        return super().deeds() | {
            self.receive: 2,
            self.sync: 8,
            self.git_rename: 2,
            self.commit_privately: 2,
            self.switch_branch: 4,
            self.rename_remote_branch: 1,
            self.play_offline: 2,
        }

    def step(self) -> None:
        super().step()
        self.check_remote()

    def check_remote(self) -> None:
        if self.world.ask_git(self.world.remote.name, "log --all --format=%h --grep=Private"):
            raise Fault("A private commit is on the remote.")
        if len(self.world.ask_git(self.world.remote.name, "for-each-ref").splitlines()) > 1:
            raise Fault("The remote has a second branch.")

    def change(self, player: str, file: str, command: str) -> None:
        if self.chance.random() < 0.35:
            self.risk(player, command)
        elif self.risk(player, command + self.push).status == 0:
            self.check_arrival(player, file)

    def sync(self, player: str, file: str) -> None:
        outcome = self.risk(player, self.chance.choice(["sync", f"sync {file}"]))
        if outcome.status == 0 and ": sent." in outcome.output and len(self.world.games_of(player)) == 1:
            self.check_arrival(player, file)

    def check_arrival(self, sender: str, file: str) -> None:
        world, game = self.world, self.world.games_of(sender).get(file)
        if game is None:
            return
        if [shared.hash for shared in world.shared_games().values() if shared.id == game.id] != [game.hash]:
            raise Fault(f"{sender} pushed {file}, but the remote does not have it once.")
        # Not everyone, or nobody would ever be behind.
        player = self.chance.choice([name for name in NAMES if name != sender])
        outcome = world.orbis(player, "sync")
        # 'other-game' tells a player that their own `new --force` is in the way.
        if not world.has(player, game) and not {"fork", "other-game"} & set(outcome.codes):
            raise Fault(f"{player} did not get the turn in '{game.name}':\n{outcome.output}")

    def git_rename(self, player: str, file: str) -> None:
        name = f"renamed{next(self.numbers)}.json"
        self.world.git(player, f"mv {file} {name}")
        if self.chance.random() < 0.5:
            self.world.git(player, f"commit -m Rename -- {file} {name}")

    def commit_privately(self, player: str, file: str) -> None:
        name = f"private{next(self.numbers)}.md"
        (self.world.root / player / name).write_text("Not for the others.\n")
        self.world.git(player, f"add {name}")
        self.world.git(player, f"commit -m Private -- {name}")

    def switch_branch(self, player: str, file: str) -> None:
        branches = self.world.ask_git(player, "branch --format=%(refname:short)").split()
        if len(branches) > 1 and self.chance.random() < 0.7:
            self.world.git(player, f"switch {self.chance.choice(branches)}")
        else:
            self.world.git(player, f"switch -c notes{next(self.numbers)}")
            self.commit_privately(player, file)

    def rename_remote_branch(self, player: str, file: str) -> None:
        self.world.git(self.world.remote.name, f"branch -m trunk{next(self.numbers)}")

    def play_offline(self, player: str, file: str) -> None:
        away = self.world.remote.rename(self.world.root / "away.git")
        self.world.typed.append("# The remote goes out of reach.")
        self.play(player, file)
        away.rename(self.world.remote)
        self.world.typed.append("# The remote is back.")

    def settle(self) -> list[Game]:
        """At a fork, whoever's side is not on the remote gives way."""
        world = self.world
        for _ in range(4):
            before = world.ask_git(world.remote.name, "rev-parse HEAD")
            for player in NAMES:
                world.require(player, "sync")
            if before == world.ask_git(world.remote.name, "rev-parse HEAD"):
                break
        else:
            raise Fault("The players never stop pushing.")
        self.check_remote()
        games = list(world.shared_games().values())
        ids = [game.id for game in games]
        if len(set(ids)) < len(ids) or any(game.id not in ids for game in self.started):
            raise Fault("The remote has lost a game, or has one twice.")
        return self.agreed(games)


def warm_up() -> None:
    """Do once what every child would otherwise do again."""
    for module in pkgutil.walk_packages(orbis_cli.__path__, "orbis_cli."):
        if module.name.split(".")[1] in ("cli", "exchange", "git", "guests", "mail", "render"):
            importlib.import_module(module.name)
    with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")):
        main(["--help"])


def soak(seed: int, steps: int = STEPS, play_out: bool = False) -> Counter[str]:
    """Every fifth seed passes files, and the others use git."""
    warm_up()
    with tempfile.TemporaryDirectory() as root:
        players = (GitSoak if seed % 5 else Soak)(World(Path(root)), random.Random(seed))
        return _play(players, seed, steps, play_out)


def soak_by_mail(seed: int, steps: int = STEPS, play_out: bool = False) -> Counter[str]:
    warm_up()
    is_usable("json://127.0.0.1")  # loads Apprise's plugins
    with tempfile.TemporaryDirectory() as root, mail_world(Path(root)) as world:
        return _play(MailSoak(world, random.Random(seed)), seed, steps, play_out)


def _play(players: Soak | MailSoak, seed: int, steps: int, play_out: bool) -> Counter[str]:
    try:
        players.start()
        for _ in range(steps):
            players.step()
        players.finish(play_out)
    except Fault as fault:
        raise Fault("\n".join([*players.world.typed, f"Seed {seed}: {fault}"])) from None
    return players.world.counts


def run(seeds: int, first: int = 1) -> int:
    faults = 0
    for way in (soak, soak_by_mail):
        counts = Counter(seeds=seeds, faults=0)
        for seed in range(first, first + seeds):
            try:
                counts.update(way(seed, play_out=seed % PLAYED_OUT_EVERY == 0))
            except Fault as fault:
                counts["faults"] += 1
                print(fault, end="\n\n", flush=True)
        print(f"{way.__name__}:", ", ".join(f"{name}: {count}" for name, count in counts.items()), flush=True)
        faults += counts["faults"]
    return 1 if faults else 0


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3) or not all(map(str.isdigit, sys.argv[1:])):
        sys.exit(__doc__)
    sys.exit(run(*map(int, sys.argv[1:])))
