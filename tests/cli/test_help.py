"""The pages of --help, and what a command line that cannot be parsed is told."""

import ast
import subprocess
import sys

import pytest
from wcwidth import wcswidth

from orbis_cli.cli.command_list import EVERYDAY, GROUPS, built
from orbis_cli.cli.main import app
from orbis_cli.cli.retyping import summary_of
from tests.support.machine import ROOT

SUMMARIES = {name: summary for group in GROUPS.values() for name, summary in group.summaries.items()}


def test_each_listed_summary_is_the_commands_own():
    root = built(app)
    assert {name: summary_of(root.get_command(None, name)) for name in SUMMARIES} == SUMMARIES


def test_the_list_of_commands_loads_none_of_them(ann):
    script = "import sys; from orbis_cli.cli.main import main; main(['--help']); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", script], env=ann.env, capture_output=True, text=True)
    *page, loaded = done.stdout.splitlines()
    assert {line.split()[0] for line in page if line.startswith("  ")} == {"orbis", *EVERYDAY}
    assert {"pydantic", "rich", "orbis_cli.cli.commands", "orbis_cli.record"}.isdisjoint(loaded.split())


@pytest.mark.parametrize("language", ["en", "ko"])
def test_the_first_page_fits_a_screen_and_leads_to_the_rest(ann, monkeypatch, language):
    monkeypatch.setenv("ORBIS_LANG", language)
    monkeypatch.setenv("COLUMNS", "80")
    lines = ann.ok("--help").splitlines()
    assert len(lines) < 24 and max(map(wcswidth, lines)) < 80 and "orbis help" in lines[-1]
    assert {line.split()[0] for line in ann.ok("help").splitlines() if line} >= {*SUMMARIES, "--version"}
    for command in (*SUMMARIES, "seat export"):
        assert ann.ok(f"help {command}") == ann.ok(f"{command} --help")
    assert "'move'" in ann.refused(2, "usage", "help mvoe")


def test_a_page_has_the_arguments_flags_and_defaults(ann):
    assert ann.ok("move -h").startswith("Usage: orbis move [OPTIONS] [SAVE] WORDS...\n")
    assert "\n  -y, --yes " in ann.ok("move -h") and "\n  --as NAME " in ann.ok("move -h")
    assert "[default: save.json]" in ann.ok("new spare words -h")
    assert "\n  export " in ann.ok("seat -h")
    assert ann.ok("") == ann.ok("--help")


@pytest.mark.parametrize(
    ("typed", "named", "see"),
    [
        ("--verison", "--version", "--help"),
        ("show --jso", "'--json'", "show --help"),
        ("show -x", "-x", "show --help"),
        ("show --at x", "--at", "show --help"),
        ("show --json=yes", "--json", "show --help"),
        ("show save.json one two", "one two", "show --help"),
        ("show -- save.json one", "one", "show --help"),
        ("move save.json", "WORDS", "move --help"),
        ("simulate --games 0", "--games", "simulate --help"),
        ("seat exprot", "'export'", "seat --help"),
        ("seat export --zzz", "--zzz", "seat export --help"),
    ],
)
def test_a_usage_error_names_the_fault_and_the_page_to_see(ann, typed, named, see):
    run = ann.run(typed)
    cause, remedy = run.err.splitlines()
    assert (run.status, run.out, remedy) == (2, "", f"See: orbis {see}") and named in cause


@pytest.mark.parametrize("typed", ["show a", "show --at", "show -- a", "seat", "show --to=", "-", "show -"])
def test_a_usage_error_repeats_no_url(ann, typed):
    url = "ntfy://secret-topic"
    run = ann.run(typed + url if typed.endswith(("=", "-")) else f"{typed} {url}")
    assert run.status == 2 and "secret" not in run.err


def test_nothing_private_to_typer_is_imported():
    trees = (ast.parse(file.read_bytes()) for file in (ROOT / "orbis_cli" / "cli").rglob("*.py"))
    modules = {node.module for tree in trees for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)}
    assert {module for module in modules if module.startswith("typer")} == {"typer.core"}
