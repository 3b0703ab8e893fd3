"""Looking at, and meddling with, a test's own repositories."""

import shlex
import subprocess


def subjects(remote):
    done = subprocess.run(
        ["git", "log", "--reverse", "--format=%s", "main"], cwd=remote, capture_output=True, text=True
    )
    return done.stdout.splitlines()


def install_hook(git_dir, name, script):
    hook = git_dir / "hooks" / name
    hook.parent.mkdir(exist_ok=True)
    hook.write_text(script if script.startswith("#!") else f"#!/bin/sh\n{script}\n")
    hook.chmod(0o755)
    return hook


def before_next_push(machine, rival, command, times=1):
    """Have the rival run a shell command in their own clone just as the machine's push begins."""
    count = shlex.quote(str(machine.folder.parent / "races"))
    script = (
        f"echo >> {count}; [ $(wc -l < {count}) -le {times} ] || exit 0\n"
        f"unset $(git rev-parse --local-env-vars); cd {shlex.quote(str(rival.folder))} && {command}"
    )
    install_hook(machine.folder / ".git", "pre-push", script)


def commit_file(machine, name, text="hello\n"):
    (machine.folder / name).write_text(text)
    machine.git("add", name)
    machine.git("commit", "-m", f"Add {name}", "--", name)


def is_clean(machine):
    return machine.git("status", "--porcelain", "--branch") == "## main...origin/main"
