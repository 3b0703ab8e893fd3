"""Write tests/release/v1/ with the released program: python -m tools.write_release_fixtures

Ids, secrets and times are new on each run, so every file changes. Run it to add a case, never to make
a failing test pass. The secrets in these files guard nothing but the games beside them.

Most games stop where playing on needs no turn of the strong bot, which would slow the tests.
"""

import json
import shutil
import tempfile
from pathlib import Path
from typing import Any

from tests.support.release import FIXTURES, Release, ReleasedMachine, point_notes_at, running_release

ADDRESSED = "Ann <ann@example.org>,Bo <bo@example.org>,Cy <cy@example.org>,Zoë <zoe@example.org>"


class Recorder:
    """Hands out machines that run the release, and keeps what they wrote and printed."""

    def __init__(self, release: Release, scratch: Path) -> None:
        self.release = release
        self.scratch = scratch
        self.out = scratch / "fixtures"
        self.manifest: dict[str, Any] = {}

    def machine(self, name: str) -> ReleasedMachine:
        machine = ReleasedMachine(Path(tempfile.mkdtemp(dir=self.scratch)), name, self.release)
        # Or a mail would name wherever this checkout came from.
        machine.ok("config install-url https://example.org/orbis.git")
        return machine

    def keep(self, name: str, content: bytes) -> None:
        file = self.out / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def keep_game(self, name: str, source: ReleasedMachine, *holders: ReleasedMachine) -> None:
        self.keep(f"saves/{name}.json", source.save.read_bytes())
        verdict = source.json("verify")
        verdict.pop("signatures", None)  # these are sentences
        self.manifest[name] = {
            "view": source.json("show --public"),
            "verify": verdict,
            "log": source.json("log"),
            "private": {holder.name: holder.json("show") for holder in holders},
        }
        for holder in holders:
            home = self.out / "homes" / name / holder.name
            shutil.copytree(holder.home, home, ignore=shutil.ignore_patterns("*.lock"))
            point_notes_at(home, f"/home/{holder.name.lower()}/games/save.json")

    def keep_code(self, name: str, sender: ReleasedMachine) -> None:
        self.keep(f"codes/{name}.txt", sender.json("send --text")["code"].encode() + b"\n")

    def keep_consent(self, name: str, giver: ReleasedMachine) -> None:
        giver.ok("agree")
        self.manifest[name]["consents"] = json.loads(giver.save.read_bytes())["consents"]

    def keep_manifest(self) -> None:
        lines = [f"{json.dumps(name)}: {json.dumps(record)}" for name, record in self.manifest.items()]
        self.keep("manifest.json", ("{\n" + ",\n".join(lines) + "\n}\n").encode())


def share(sender: ReleasedMachine, *machines: ReleasedMachine) -> None:
    for machine in machines:
        if machine is not sender:
            machine.take_from(sender)


def play_round(*machines: ReleasedMachine) -> None:
    for machine in machines:
        machine.play()
        share(machine, *machines)


def start_sealed(recorder: Recorder, players: str) -> list[ReleasedMachine]:
    machines = [recorder.machine(name) for name in players.split(",") if not name.startswith("bot:")]
    machines[0].ok("new --sealed --name friday --players", players)
    for machine in machines:
        machine.ok("join --as", machine.name)
        share(machine, *machines)
    return machines


def open_history(recorder: Recorder) -> None:
    ann = recorder.machine("Ann")
    ann.ok("new --seed 1 --name friday --players", ADDRESSED)
    ann.ok("join --as Ann")
    ann.play("--note", 'Grüße, "Bo" \\ 안녕 🌋')
    recorder.keep_game("open-earlier", ann)
    ann.play("--as", "Bo")
    ann.ok("leave")
    ann.ok("auto --bot greedy")
    ann.play()
    ann.ok("undo")
    ann.ok("resign --as Zoë")
    ann.ok("handover save.json Cy --as Ann")
    ann.ok("agree --as Bo")
    ann.play(turns=2)
    recorder.keep_game("open-history", ann)
    recorder.keep_code("open-history", ann)
    ann.ok("send --out turn.eml")
    recorder.keep("open-history.eml", (ann.folder / "turn.eml").read_bytes())


def open_handover(recorder: Recorder) -> None:
    ann, bo = recorder.machine("Ann"), recorder.machine("Bo")
    ann.ok("new --seed 2 --name friday --players Bo,Ann,Cy")
    ann.ok("handover save.json Cy --as Ann")
    bo.take_from(ann)
    bo.ok("join --as Bo")
    recorder.keep_game("open-handover", bo, bo)
    recorder.keep_consent("open-handover", bo)


def open_bot(recorder: Recorder) -> None:
    ann = recorder.machine("Ann")
    ann.ok("new --seed 3 --name friday --players Ann,bot:greedy")
    ann.play(turns=2)
    recorder.keep_game("open-bot", ann)


def open_finished(recorder: Recorder) -> None:
    ann = recorder.machine("Ann")
    ann.ok("new --seed 4 --name friday --players bot:greedy,bot:strong,bot:greedy")
    recorder.keep_game("open-finished", ann)


def open_edition(recorder: Recorder) -> None:
    ann = recorder.machine("Ann")
    edition = json.loads(ann.ok("edition export"))
    edition["name"] = "House tiles"
    edition["tiles"].reverse()
    content = json.dumps(edition).encode()
    (ann.folder / "edition.json").write_bytes(content)
    recorder.keep("edition.json", ann.ok("edition export edition.json").encode())
    ann.ok("new --seed 5 --name friday --players Ann,Bo --edition edition.json")
    recorder.keep_game("open-edition", ann)


def sealed_history(recorder: Recorder) -> None:
    ann, bo, cy, di = start_sealed(recorder, "Ann,Bo,Cy,Di")
    ann.play("--note", "Good luck")
    bo.take_from(ann)
    bo.play()
    ann.ok("undo")
    ann.take_from(bo, "--theirs")
    share(ann, bo, cy)
    cy.play()
    cy.ok("undo")
    cy.ok("auto --bot greedy")
    di.take_from(cy)
    di.play()
    share(di, ann, bo, cy)
    play_round(ann, bo, cy, di)
    recorder.keep_game("sealed-earlier", ann)
    di.ok("resign")
    share(di, ann, bo)
    ann.ok("handover save.json Cy")
    bo.take_from(ann)
    bo.ok("agree")
    laptop = recorder.machine("Ann")
    laptop.take_from(bo)
    laptop.ok("rekey --as Ann")
    bo.take_from(laptop)
    bo.ok("agree")
    laptop.take_from(bo)
    play_round(laptop, bo)
    laptop.play()
    bo.take_from(laptop)
    bo.ok("address save.json Ann ann@example.org")
    recorder.keep_game("sealed-history", bo, laptop, bo)
    recorder.keep_code("sealed-history", laptop)
    bo.ok("seat export --out bo.seat")
    recorder.keep("sealed-history.seat", (bo.folder / "bo.seat").read_bytes())


def sealed_handover(recorder: Recorder) -> None:
    ann, bo, _ = start_sealed(recorder, "Ann,Bo,Cy")
    ann.play()
    ann.ok("handover save.json Cy")
    bo.take_from(ann)
    recorder.keep_game("sealed-handover", bo, ann, bo)
    recorder.keep_consent("sealed-handover", bo)


def sealed_rekey(recorder: Recorder) -> None:
    ann, bo = start_sealed(recorder, "Ann,Bo")
    play_round(ann, bo)
    laptop = recorder.machine("Ann")
    laptop.take_from(bo)
    laptop.ok("rekey --as Ann")
    bo.take_from(laptop)
    recorder.keep_game("sealed-rekey", bo, laptop, bo)
    recorder.keep_consent("sealed-rekey", bo)


def sealed_bot(recorder: Recorder) -> None:
    ann, bo = start_sealed(recorder, "Ann,bot:random,Bo")
    play_round(ann, bo)
    ann.play()
    bo.take_from(ann)
    recorder.keep_game("sealed-bot", bo, ann, bo)
    # The release printed the hash of a save with the bot's turn in it, which no file held.
    del recorder.manifest["sealed-bot"]["private"]["Bo"]["game"]["hash"]


def sealed_joining(recorder: Recorder) -> None:
    ann, bo = recorder.machine("Ann"), recorder.machine("Bo")
    ann.ok("new --sealed --name friday --players Ann,Bo")
    ann.ok("join --as Ann")
    recorder.keep_game("sealed-joining", ann, ann)
    bo.take_from(ann)
    bo.ok("join --as Bo")
    ann.take_from(bo)
    recorder.keep_game("sealed-joined", ann, ann, bo)
    recorder.keep_code("sealed-joined", bo)


CASES = (
    open_history,
    open_handover,
    open_bot,
    open_finished,
    open_edition,
    sealed_history,
    sealed_handover,
    sealed_rekey,
    sealed_bot,
    sealed_joining,
)


def main() -> None:
    with running_release() as release, tempfile.TemporaryDirectory() as scratch:
        recorder = Recorder(release, Path(scratch))
        for case in CASES:
            case(recorder)
        recorder.keep_manifest()
        shutil.rmtree(FIXTURES, ignore_errors=True)
        shutil.copytree(recorder.out, FIXTURES)


if __name__ == "__main__":
    main()
