"""Printed words, typed into this system's own shell."""

import json
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor

import pytest

from orbis_cli.analysis.simulate import _workers
from orbis_cli.text import shell_word
from tests.support.machine import WINDOWS

FOR_EVERY_SHELL = [
    *("Ann Lee", "O'Neil", "O\u2019Neil", "Tom & Jerry", "a|b>ran", "a^b", "@ann", "#1", "a;b", "a=b"),
    *("Bo!", "50% off", "//host/c$/save.json", "C:/Users/ANNLEE~1/[old] (2)/*.json", "{a,b}", "김 민수"),
]
HOSTILE = [
    *("$(echo>ran)", "`echo>ran`", "$x&echo>ran&", 'a"&echo>ran&"', "%PATH%", '"%PATH%"', "'$x';echo>ran;'"),
    *('a\\"&echo>ran&"', "Go Bo!!", "\u201d;echo>ran;\u201c", '""&echo>ran', "\"'&echo>ran&'\""),
]


def received(words, folder):
    (folder / "words.py").write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = " ".join([f'"{sys.executable}" words.py', *map(shell_word, words)])
    return json.loads(subprocess.check_output(line, shell=True, cwd=folder))


def test_words_arrive_whole(tmp_path):
    assert received(FOR_EVERY_SHELL, tmp_path) == FOR_EVERY_SHELL


@pytest.mark.parametrize("word", FOR_EVERY_SHELL)
def test_they_are_not_in_single_quotes_which_cmd_lacks(word):
    assert shell_word(word) in (word, f'"{word}"')


@pytest.mark.parametrize("word", HOSTILE)
def test_no_word_runs_a_command_or_reads_a_variable(word, tmp_path):
    words = received([word], tmp_path)
    assert not (tmp_path / "ran").exists()
    assert ("PATH" in "".join(words)) == ("PATH" in word)
    assert WINDOWS or words == [word]


def test_the_system_accepts_the_pool_for_64_jobs():
    workers = _workers(["greedy", "greedy"], games=1000, jobs=64)
    ProcessPoolExecutor(workers).shutdown()
    assert workers == (61 if WINDOWS else 64)
