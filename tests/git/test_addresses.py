"""No mail address reaches a repository unasked."""

import shutil

import pytest

from tests.support.machine import ROOT

PLAYERS = "Ann <ann@secret.example>,Bo <bo@secret.example>,Cy"


@pytest.fixture(autouse=True)
def clone(ann, remote):
    ann.git("clone", remote, ".")


def published(machine):
    return machine.git("log", "-p", "--remotes")


@pytest.mark.parametrize("kind", [[], ["--seed=1"]])
def test_typed_addresses_and_the_hosts_stay_here_and_still_go_by_mail(ann, cy, kind):
    ann.ok("config address host@secret.example")
    ann.ok("new --push --players", PLAYERS, *kind)
    ann.ok("join --as Ann")
    ann.ok("host save.json Bo --push")
    ann.play("--push")
    assert "Bo" in published(ann) and "secret.example" not in published(ann) + ann.save.read_text()
    assert "bo@secret.example" in ann.ok("address save.json Bo")
    ann.ok("move save.json take 1,1 --as Bo")
    ann.ok("address save.json Cy cy@example.org")
    ann.ok("send --out", cy.folder / "turn.eml")
    cy.ok("receive turn.eml --into save.json")
    assert "ann@secret.example" in cy.ok("address save.json Ann")


@pytest.mark.parametrize("is_committed", [False, True])
def test_a_save_that_was_copied_in_goes_out_without_them(ann, bo, is_committed):
    ann.ok("new first.json --push")
    bo.ok("new --players", PLAYERS)
    shutil.copy(bo.save, ann.save)
    if is_committed:
        ann.git("add", "save.json")
        ann.git("commit", "-m", "Our game")
    ann.ok("sync save.json")
    assert "save.json" in published(ann) and "secret.example" not in published(ann)
    assert "bo@secret.example" in ann.ok("address save.json Bo")


def test_an_older_save_with_addresses_goes_out_only_after_a_yes(ann):
    saves = sorted((ROOT / "tests/release/v2").rglob("*.json"))
    shutil.copy(next(path for path in saves if '"email"' in path.read_text(encoding="utf-8")), ann.save)
    ann.refused(4, "has-addresses", "say save.json Hello --push")
    (command,) = ann.refused(4, "has-addresses", "sync save.json").commands
    assert ann.run("watch --once").status == ann.run("sync").status == 0 and not published(ann)
    ann.ok(command)
    assert '"email"' in published(ann)
    ann.ok("sync save.json")
