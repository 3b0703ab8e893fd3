"""Write tests/release/v2/ with the released program: python -m tools.write_release_fixtures [CASE...]

The release is taken from git history and run through its command line. It needs git and Dovecot.

Ids, secrets and times are new on each run, so every file of a case changes. Run it to add a case, never to
make a failing test pass. The secrets in these files guard nothing but the games beside them.

A case is a folder. `Ann/` in it holds Ann's files and `Ann-home/` is her ORBIS_HOME. A git repository is
kept as a bundle, and `inbox/` holds the mails that were in the mailbox.
"""

import io
import json
import os
import shlex
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from email.message import EmailMessage
from pathlib import Path
from typing import Any

from tests.support.alerts import alert_server
from tests.support.guests import moves_of, read_mail, reply_to, written
from tests.support.mail_servers import PASSWORD, Authority, dovecot, smtp_server

COMMIT = "61a202a"
ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "release" / "v2"
# A machine's folder stores the paths of its saves, so this one ends up in the fixtures.
SCRATCH = Path("/tmp/orbis-release")
GIT_SETTINGS = "[user]\nname = Test\nemail = test@example.org\n[init]\ndefaultBranch = main\n"
VIEW_FIELDS = ("turn", "to_move", "waiting_for", "winners", "last_move", "requests", "words", "due", "market")
NOT_KEPT = shutil.ignore_patterns("*.lock", ".git*", "*.txt")


def address(name: str) -> str:
    return f"{name.lower()}@example.org"


def addressed(*names: str) -> str:
    return ",".join(f"{name} <{address(name)}>" for name in names)


class Machine:
    """A computer that runs the release."""

    def __init__(self, root: Path, name: str, env: dict[str, str]) -> None:
        self.name = name
        self.folder, self.home = root / name, root / f"{name}-home"
        self.save = self.folder / "save.json"
        self.env = env | {"ORBIS_HOME": str(self.home)}
        self.folder.mkdir()

    def json(self, command: str, *more: object, fails: str | None = None) -> Any:
        words = [*shlex.split(command), *map(str, more), "--json"]
        done = self.start(sys.executable, "-m", "orbis_cli", *words, check=False)
        answer = json.loads(done.stdout or "{}")
        code = answer.get("error", {}).get("code")
        if bool(done.returncode) != bool(fails) or code not in (fails, None):
            raise SystemExit(f"{self.name}: orbis {shlex.join(words)}\n{done.stderr}{done.stdout[:2000]}")
        return answer

    def git(self, *words: object) -> None:
        self.start("git", *map(str, words))

    def start(self, *words: str, check: bool = True) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            words,
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            check=check,
        )

    def configure(self, settings: dict[str, object]) -> None:
        for key, value in settings.items():
            self.json("config", key, value)

    def play(self, *flags: str, choice: int = 0, save: str = "save.json", fails: str | None = None) -> None:
        self.json("move", save, self.json("moves", save)["moves"][choice], *flags, fails=fails)

    def take_from(self, other: "Machine", *flags: str, fails: str | None = None) -> None:
        self.json("receive", other.save, *flags, fails=fails)

    def hand_in(self, mail: bytes, fails: str | None = None) -> None:
        file = self.folder.parent / "handed-in.eml"
        file.write_bytes(mail)
        self.json("receive", file, fails=fails)

    def play_for_guest(self) -> None:
        """Without an account, for the guest who is to move."""
        self.json("send --out guest.eml")
        mail = read_mail((self.folder / "guest.eml").read_bytes())
        self.hand_in(reply_to(mail, moves_of(mail)[0]))
        self.drop_mails()

    def drop_mails(self) -> None:
        for file in self.folder.glob("*.eml"):
            file.unlink()


class Case(ExitStack):
    """Hands out machines and servers, and keeps what the release wrote and said."""

    def __init__(self, name: str, out: Path, env: dict[str, str]) -> None:
        super().__init__()
        self.root, self.out, self.env = SCRATCH / name, out, env
        self.remote = self.root / "shared.git"
        self.record: dict[str, Any] = {}
        self.root.mkdir()
        self.authority = Authority(self.root)

    def machines(self, *names: str) -> list[Machine]:
        return [Machine(self.root, name, self.env) for name in names]

    def clone(self, *machines: Machine) -> None:
        machines[0].git("init", "--bare", self.remote)
        for machine in machines:
            machine.git("init")
            machine.git("remote", "add", "origin", "../shared.git")
            machine.git("config", "branch.main.remote", "origin")
            machine.git("config", "branch.main.merge", "refs/heads/main")

    @contextmanager
    def remote_away(self) -> Iterator[None]:
        away = self.remote.rename(self.root / "away.git")
        yield
        away.rename(self.remote)

    def open_mailbox(self, owner: Machine) -> None:
        self.mailboxes, self.delivered = self.enter_context(dovecot(self.authority)), 0
        owner.configure(
            {
                "address": address(owner.name),
                "imap-host": "127.0.0.1",
                "imap-port": self.mailboxes.port,
                "ca-file": self.authority.file,
            }
        )

    def deliver(self, owner: Machine, mail: bytes) -> None:
        self.mailboxes.deliver(address(owner.name), mail)
        self.delivered += 1
        self.keep(f"inbox/{self.delivered}.eml", mail)

    def keep(self, name: str, content: bytes) -> None:
        file = self.out / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content)

    def keep_code(self, sender: Machine) -> None:
        self.keep("code.txt", sender.json("send --text")["code"].encode() + b"\n")

    def keep_machines(self, *machines: Machine) -> None:
        """A case's last step, since looking at a game changes what a machine remembers."""
        if self.remote.exists():
            machines[0].git("-C", self.remote, "bundle", "create", self.out / "shared.bundle", "--all")
        for machine in machines:
            for folder in (machine.folder, machine.home):
                shutil.copytree(folder, self.out / folder.name, ignore=NOT_KEPT)
            if self.remote.exists():
                machine.git("bundle", "create", self.out / f"{machine.name}.bundle", "--all")
                self.keep(f"{machine.name}.gitconfig", (machine.folder / ".git" / "config").read_bytes())
            self.record[machine.name] = self._said_on(machine)

    def _said_on(self, machine: Machine) -> dict[str, Any]:
        stranger = Machine(self.root, f"not-{machine.name}", self.env)
        shutil.copyfile(machine.save, stranger.save)
        verdict = stranger.json("verify")
        verdict.pop("signatures", None)  # these are sentences
        return {
            "status": machine.json("status")["games"],
            "public": summary(stranger.json("show")),
            "private": summary(machine.json("show")),
            "addresses": machine.json("address save.json"),
            "verify": verdict,
        }


def summary(view: dict[str, Any]) -> dict[str, Any]:
    return {
        "hash": view["game"]["hash"],
        "scores": {player["name"]: player["score"]["total"] for player in view["players"]},
        **{field: view[field] for field in VIEW_FIELDS},
    }


def share(sender: Machine, *machines: Machine) -> None:
    for machine in machines:
        if machine is not sender:
            machine.take_from(sender)


def join_all(*machines: Machine) -> None:
    """The first has the save."""
    for machine in machines:
        machine.json("join --as", machine.name)
        share(machine, *machines)


def mail_with_save(sender: Machine, to: Machine) -> bytes:
    """As a person would write it. The release's own carries a large picture."""
    mail = EmailMessage()
    mail["From"], mail["To"], mail["Subject"] = address(sender.name), address(to.name), "Orbis"
    mail.set_content("Your turn.")
    mail.add_attachment(sender.save.read_bytes(), "application", "json", filename="save.json")
    return mail.as_bytes()


def open_history(case: Case) -> None:
    """Every kind of entry and record that an open game can have. A handover of Cy waits for Bo."""
    (ann,) = case.machines("Ann")
    ann.configure({"install-url": "https://example.org/orbis.git"})
    ann.json("new --seed 1 --name friday --players", addressed("Ann", "Bo", "Cy", "Di"))
    ann.json("join --as Ann")
    ann.play("--note", 'Grüße, "Bo" \\ 안녕 🌋')
    case.keep("earlier.json", ann.save.read_bytes())
    ann.json("handover save.json Bo")
    ann.play("--as", "Bo")
    ann.json("host save.json Cy")
    ann.play_for_guest()
    ann.json("leave --as Cy")
    ann.json("auto --bot greedy --as Di")
    ann.play()
    ann.json("undo --note", "A slip")
    ann.json("leave")
    ann.json("resign --as Di")
    ann.json("handover save.json Bo --as Ann")
    ann.json("agree --as Cy")
    ann.json("join --as Bo")
    ann.json("say save.json --away monday")
    ann.json("leave")
    ann.json("join --as Ann")
    ann.json("handover save.json Cy")
    ann.json("say save.json", "Where is Cy?")
    case.keep_code(ann)
    case.keep_machines(ann)


def sealed_history(case: Case) -> None:
    """The same for a sealed game. Cy plays with a second key, and a handover of Ann waits for Bo."""
    ann, bo, lost, cy = case.machines("Ann", "Bo", "Lost", "Cy")
    ann.configure({"install-url": "https://example.org/orbis.git"})
    ann.json("new --sealed --name friday --players", addressed("Ann", "Bo", "Cy", "Di"))
    ann.json("join --as Ann")
    ann.json("host save.json Di")
    for machine, name in ((bo, "Bo"), (lost, "Cy")):
        machine.take_from(ann)
        machine.json("join --as", name)
        ann.take_from(machine)
    ann.play("--note", "Good luck")
    bo.take_from(ann)
    bo.play()
    ann.json("undo")
    ann.take_from(bo, "--theirs")
    lost.take_from(ann)
    lost.play()
    lost.json("undo --note", "A slip")
    lost.json("auto --bot greedy")
    ann.take_from(lost)
    ann.play_for_guest()
    ann.play()
    ann.json("handover save.json Bo")
    bo.take_from(ann)
    bo.play()
    ann.take_from(bo)
    guest_says(ann, "Di", "resign", "yes")
    cy.take_from(ann)
    cy.json("rekey --as Cy")
    for giver, last in ((bo, cy), (ann, bo)):
        giver.take_from(last)
        giver.json("agree")
    ann.json("handover save.json Bo")
    cy.take_from(ann)
    cy.json("agree")
    case.keep("earlier.json", cy.save.read_bytes())
    bo.take_from(cy, "--theirs")
    bo.json("join --as Bo")
    bo.json("say save.json --away monday", "Back, but not for long")
    cy.take_from(bo)
    cy.json("handover save.json Ann")
    share(cy, ann, bo)
    ann.drop_mails()
    case.keep_code(cy)
    bo.json("seat export --out", case.out / "Bo.seat")
    case.keep_machines(ann, bo, cy)


def guest_says(host: Machine, guest: str, *replies: str) -> None:
    """Each is a reply to the mail that the one before brought about."""
    host.drop_mails()
    host.json("send")
    for text in replies:
        mails = [read_mail(file.read_bytes()) for file in host.folder.glob("*.eml")]
        (mail,) = (mail for mail in mails if mail["To"].addresses[0].addr_spec == address(guest))
        host.drop_mails()
        host.hand_in(reply_to(mail, text))
    host.drop_mails()


def sealed_rekey(case: Case) -> None:
    """Ann, on a new computer, waits for Bo to agree to her new key."""
    lost, ann, bo = case.machines("Lost", "Ann", "Bo")
    lost.json("new --sealed --name friday --players Ann,Bo")
    lost.json("join --as Ann")
    bo.take_from(lost)
    bo.json("join --as Bo")
    lost.take_from(bo)
    lost.play()
    bo.take_from(lost)
    bo.play()
    ann.take_from(bo)
    ann.json("rekey --as Ann")
    bo.take_from(ann)
    case.keep_machines(ann, bo)


def sealed_cancelled(case: Case) -> None:
    (ann,) = case.machines("Ann")
    ann.json("new --sealed --name friday --players Ann,Bo")
    ann.json("join --as Ann")
    ann.json("resign")
    case.keep_machines(ann)


def open_master(case: Case) -> None:
    """A pace, a language and a seat for the master."""
    (ann,) = case.machines("Ann")
    ann.json("new --seed 2 --name 금요일 --pace 3d --language ko --players Ann,민수,bot:master")
    ann.json("join --as Ann")
    ann.play()
    ann.play("--as", "민수")
    ann.json("say save.json --away friday", "바다에 가요")
    case.keep_machines(ann)


def open_study(case: Case) -> None:
    source, ann = case.machines("Source", "Ann")
    source.json("new --seed 3 --players bot:greedy,bot:greedy")
    ann.json("new --seed 4 --name study --at 10 --players Ann,Bo --from", source.save)
    ann.json("join --as Ann")
    ann.play()
    ann.play("--as", "Bo")
    case.keep_machines(ann)


def start_hosting(case: Case, ann: Machine, *flags: str) -> Any:
    """Ann hosts Bo and Cy. It is Bo's turn, and his mail is out. The result is her mail server."""
    server = case.enter_context(smtp_server(case.authority, "none"))
    ann.configure(
        {
            "address": address("Ann"),
            "install-url": "https://example.org/orbis.git",
            "smtp-host": "127.0.0.1",
            "smtp-port": server.port,
            "smtp-security": "none",
        }
    )
    ann.json("new --name friday --players", addressed("Ann", "Bo", "Cy"), *flags)
    ann.json("join --as Ann")
    ann.json("host save.json Bo Cy")
    ann.play("--send", *(flag for flag in flags if flag == "--push"))
    case.keep("to-Bo.eml", last_to(server, "Bo"))
    return server


def last_to(server: Any, name: str) -> bytes:
    return next(each.content for each in reversed(server.envelopes) if each.rcpt_tos == [address(name)])


def host_by_mail(case: Case) -> None:
    """A sealed game. Cy's first reply was answered, and the answer to his second is owed."""
    (ann,) = case.machines("Ann")
    case.open_mailbox(ann)
    server = start_hosting(case, ann, "--sealed")
    mail = read_mail(last_to(server, "Cy"))
    case.deliver(ann, short_reply(mail, "한국어"))
    ann.json("fetch")
    server.verdict = "451 try again later"
    case.deliver(ann, short_reply(mail, "help"))
    ann.json("fetch", fails="mail-failed")
    case.keep_machines(ann)


def host_by_git(case: Case) -> None:
    """An open game. Cy said something, and both its push and the answer to him are owed."""
    (ann,) = case.machines("Ann")
    case.clone(ann)
    server = start_hosting(case, ann, "--seed", "5", "--push")
    reply = short_reply(read_mail(last_to(server, "Cy")), "say Hello from the train")
    case.keep("from-Cy.eml", reply)
    server.verdict = "451 try again later"
    with case.remote_away():
        ann.hand_in(reply, fails="git-failed")
    case.keep_machines(ann)


def short_reply(mail: Any, text: str) -> bytes:
    sender, host = (mail[header].addresses[0].addr_spec for header in ("To", "From"))
    return written(sender, host, f"Re: {mail['Subject']}", text, {"In-Reply-To": mail["Message-ID"]})


def start_in_git(case: Case) -> list[Machine]:
    ann, bo = case.machines("Ann", "Bo")
    case.clone(ann, bo)
    ann.json("new --seed 6 --name friday --players Ann,Bo --push")
    ann.json("join --as Ann")
    bo.json("join --as Bo --push")
    return [ann, bo]


def git_unpushed(case: Case) -> None:
    """The push of Ann's turn failed."""
    ann, _ = start_in_git(case)
    with case.remote_away():
        ann.play("--push", fails="git-failed")
    case.keep_machines(ann)


def git_unseen(case: Case) -> None:
    """Ann's turn was announced. `watch` has fetched Bo's and alerted her, but she has not looked."""
    ann, bo = start_in_git(case)
    with alert_server() as channel:
        ann.configure({"announce": channel.url})
        ann.play("--push")
        ann.configure({"announce": ""})
    bo.json("sync")
    bo.play("--push")
    ann.json("watch --once")
    case.keep_machines(ann)


def start_fork(case: Case) -> list[Machine]:
    """In a sealed game, Ann takes her turn back while Bo answers it."""
    ann, bo = case.machines("Ann", "Bo")
    ann.json("new --sealed --name friday --players Ann,Bo")
    join_all(ann, bo)
    ann.play()
    bo.take_from(ann)
    case.keep("earlier.json", bo.save.read_bytes())
    bo.play()
    ann.json("undo")
    return [ann, bo]


def fork_shown(case: Case) -> None:
    """Ann was told of the fork and of a cut-off mail. `other-side.json` is a side that she was not shown."""
    ann, bo = start_fork(case)
    case.open_mailbox(ann)
    case.deliver(ann, mail_with_save(bo, ann))
    ann.json("fetch", fails="fork")
    code = bo.json("send --text")["code"]
    case.deliver(ann, written(address("Bo"), address("Ann"), "Orbis", code[: len(code) // 2]))
    ann.take_from(bo, fails="fork")
    ann.json("watch --once")
    (twin,) = case.machines("Twin")
    shutil.copyfile(case.out / "earlier.json", twin.save)
    case.keep_machines(ann, bo)
    shutil.copytree(bo.home, twin.home, ignore=shutil.ignore_patterns("seen.json"))
    twin.play(choice=1)
    case.keep("other-side.json", twin.save.read_bytes())


def fork_left(case: Case) -> None:
    """Ann has taken Bo's side, and her next turn is to say so. She has set his address and language."""
    ann, bo = start_fork(case)
    ann.take_from(bo, "--theirs")
    ann.json("address save.json Bo bo@example.net --language ko")
    case.keep_machines(ann, bo)


def second_file(case: Case) -> None:
    """Ann moved in `copy.json`, so `save.json` is out of date."""
    (ann,) = case.machines("Ann")
    ann.json("new --seed 7 --name friday --pace 1w --players Ann,Bo")
    ann.json("join --as Ann")
    shutil.copyfile(ann.save, ann.folder / "copy.json")
    ann.play("--yes", save="copy.json")
    case.keep_machines(ann)


CASES = {
    case.__name__.replace("_", "-"): case
    for case in (
        open_history,
        open_master,
        open_study,
        sealed_history,
        sealed_rekey,
        sealed_cancelled,
        host_by_mail,
        host_by_git,
        git_unpushed,
        git_unseen,
        fork_shown,
        fork_left,
        second_file,
    )
}


def unpack_release(tree: Path) -> dict[str, str]:
    """The result is an environment that runs it, and has none of this machine's settings."""
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, stdout=subprocess.PIPE, check=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(tree, filter="data")
    (tree / "gitconfig").write_text(GIT_SETTINGS)
    env = {
        "PATH": os.environ["PATH"],
        "HOME": str(tree),
        "PYTHONPATH": str(tree),
        "PYTHONUTF8": "1",
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        "GIT_CONFIG_GLOBAL": str(tree / "gitconfig"),
        "GIT_CONFIG_NOSYSTEM": "1",
        "ORBIS_LANG": "en",
        "ORBIS_MAIL_PASSWORD": PASSWORD,
    }
    which = [sys.executable, "-P", "-c", "import orbis_cli; print(orbis_cli.__file__)"]
    source = subprocess.check_output(which, env=env, text=True).strip()
    if not Path(source).is_relative_to(tree):
        raise SystemExit(f"That is not the released code: {source}")
    return env


def write_case(name: str, env: dict[str, str]) -> None:
    out = SCRATCH / "kept" / name
    out.mkdir(parents=True)
    with Case(name, out, env) as case:
        CASES[name](case)
    shutil.rmtree(FIXTURES / name, ignore_errors=True)
    shutil.copytree(out, FIXTURES / name)
    file = FIXTURES / "manifest.json"
    manifest = (json.loads(file.read_bytes()) if file.exists() else {}) | {name: case.record}
    lines = [f"{json.dumps(each)}: {json.dumps(manifest[each])}" for each in CASES if each in manifest]
    file.write_bytes(("{\n" + ",\n".join(lines) + "\n}\n").encode())


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in CASES]:
        raise SystemExit(f"No such case: {', '.join(unknown)}. There are: {', '.join(CASES)}.")
    if SCRATCH.exists():
        raise SystemExit(f"{SCRATCH} is in the way. Remove it, unless another run is using it.")
    SCRATCH.mkdir()
    try:
        with tempfile.TemporaryDirectory() as tree:
            env = unpack_release(Path(tree))
            for name in names or CASES:
                print(name, flush=True)
                write_case(name, env)
    finally:
        shutil.rmtree(SCRATCH)


if __name__ == "__main__":
    main(sys.argv[1:])
