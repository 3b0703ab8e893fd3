"""The manual's commands run, and it covers all that there is."""

import os
import re
import shlex
import subprocess
import sys

import pytest
import typer

import orbis_cli
from orbis_cli.cli.main import app
from orbis_cli.errors import STATUS_OF_CODE
from orbis_cli.store.settings import Settings
from tests.support.machine import ROOT, Machine, words

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").rglob("*.md"))]


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, *languages):
    found = re.findall(r"(?ms)^```(\w+)\n(.*?)^```$", read(page))
    return [(language, text) for language, text in found if language in languages]


class Reader:
    """Types a page's commands. A comment such as `# Ann` moves to that player's computer."""

    def __init__(self, root):
        self.root, self.machines, self.output = root, {}, ""
        self.machine = self.sit_at("Ann")
        self.machine.git("init", "--bare", root / "shared.git")

    def sit_at(self, name):
        if name not in self.machines:
            self.machines[name] = Machine(self.root, name)
        return self.machines[name]

    def type(self, line):
        if line.startswith("# "):
            last, self.machine = self.machine, self.sit_at(line[2:])
            for mail in last.folder.glob("*.eml"):
                mail.replace(self.machine.folder / mail.name)
        elif line.startswith("git clone "):
            self.machine.git("clone", self.root / "shared.git", "games")
        elif line.startswith("cd "):
            self.machine.folder /= line[3:]
        else:
            command, _, target = line.partition(" > ")
            program, *arguments = shlex.split(command, comments=True)
            assert program == "orbis", line
            self.output += (printed := self.machine.ok("", *arguments))
            if target:
                (self.machine.folder / target).write_text(printed, encoding="utf-8")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "sh")], ids=lambda page: page.name)
def test_the_commands_run_and_print_what_is_shown(page, tmp_path):
    reader = Reader(tmp_path)
    for language, text in blocks(page, "sh", "console"):
        # The hook has a test of its own, and .ci/run runs the two commands that install.
        if text.startswith("python3 -m venv") and text.endswith("&& orbis new\n"):
            reader.type("orbis new")
        elif language == "sh" and not text.startswith(("#!", "python3 -m venv")):
            reader.output = ""
            for line in filter(None, text.splitlines()):
                reader.type(line)
            assert reader.output
        elif language == "console":
            for line in text.splitlines():
                assert words(line) in words(reader.output), reader.output


@pytest.mark.parametrize(
    "code",
    [text for _, text in blocks("docs/reference/python.md", "python")],
    ids=["game", "sealed", "facts", "bot"],
)
def test_the_python_examples_run(code, tmp_path):
    env = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def commands(group=None, name="orbis"):
    group = group or typer.main.get_command(app)
    for word in group.list_commands(None):
        command = group.get_command(None, word)
        if hasattr(command, "list_commands"):
            yield from commands(command, f"{name} {word}")
        else:
            yield f"{name} {word}", command


def flags_in(text):
    return set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text))


def test_each_command_has_a_row_with_its_flags():
    page = read("docs/reference/commands.md")
    passing_on = re.search(r"`--push` and `--send` go with (.*)", page)[1]
    rows = re.findall(r"(?m)^\| `(orbis(?: [a-z]+)+)(.*)", page)
    assert [name for name, _ in rows] == [name for name, _ in commands()]
    for (name, command), (_, row) in zip(commands(), rows, strict=True):
        shared = {"--json"} | ({"--push", "--send"} if f"`{name.split()[1]}`" in passing_on else set())
        long_flags = {flag for param in command.params for flag in param.opts if flag.startswith("--")}
        assert long_flags == {flag for flag in flags_in(row) if flag.startswith("--")} | shared, name
    everything = [typer.main.get_command(app), *(command for _, command in commands())]
    assert flags_in(" ".join(f for c in everything for p in c.params for f in p.opts)) <= flags_in(page)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_command_in_a_sentence_has_the_flags_that_it_is_given(page):
    flags = {name: {flag for param in command.params for flag in param.opts} for name, command in commands()}
    for quoted in re.findall(r"`((?:orbis )?[a-z]+ [^`]*)`", read(page)):
        line = f"orbis {quoted.removeprefix('orbis ')} "
        name = next((name for name in flags if line.startswith(f"{name} ")), None)
        assert name or not re.match("orbis [a-z]", quoted), quoted
        assert not name or flags_in(line) <= flags[name] | {"--help"}, quoted


def test_each_error_code_stands_under_its_status():
    sections = re.findall(r"(?ms)^## Status (\d)(.*?)(?=^## |\Z)", read("docs/reference/errors.md"))
    listed = [
        (code, int(status))
        for status, text in sections
        for codes in re.findall(r"(?m)^- (`.+?`):", text)
        for code in re.findall(r"`(.+?)`", codes)
    ]
    assert sorted(listed) == sorted(STATUS_OF_CODE.items())


def test_each_setting_and_python_name_is_described():
    page = read("docs/reference/settings.md")
    assert [name for name in Settings.model_fields if f"`{name.replace('_', '-')}`" not in page] == []
    assert [
        name for name in orbis_cli.__all__ if not re.search(rf"`{name}[`(]", read("docs/reference/python.md"))
    ] == []


def anchor_of(heading):
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    readme = ROOT / ("README.ko.md" if page.name.endswith(".ko.md") and page.parent != ROOT else "README.md")
    assert page == readme or f"({page.relative_to(ROOT).as_posix()})" in read(readme)
    for picture in re.findall(r'<img src="([^"]+)"', read(page)):
        assert (page.parent / picture).exists(), picture
    prose = re.sub(r"(?ms)^```.*?^```$", "", read(page))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"(?m)^#+ (.*)", read(target)))


@pytest.mark.parametrize("page", ["README.ko.md", "docs/guide/tutorial.ko.md"])
def test_a_korean_page_says_that_a_model_translated_it(page):
    assert "AI 모델이 번역했으며, 원어민의 검수를 받지 않았습니다" in read(page)
