"""Running the program on a real pseudo-terminal."""

import signal

import pexpect
import pytest

from tests.support.machine import ORBIS, WINDOWS


def heed_ctrl_c():
    # A suite started as a shell's background job ignores SIGINT, and its children would inherit that.
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def at_terminal(machine, command, *dialogue, env=None):
    """Run on a real pseudo-terminal. Any question that the dialogue lacks ends in a time-out."""
    if WINDOWS:
        pytest.skip("needs a POSIX terminal")
    env = machine.env | {"TERM": "xterm"} | (env or {})
    child = pexpect.spawn(
        ORBIS[0],
        [*ORBIS[1:], *command.split()],
        cwd=machine.folder,
        env=env,
        encoding="utf-8",
        preexec_fn=heed_ctrl_c,
    )
    for question, answer in dialogue:
        child.expect_exact(question)
        child.sendintr() if answer is None else child.sendline(answer)
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus, child.before
