"""Reading a repository's objects."""

from orbis_cli.git.plumbing.program import Git, ObjectReader


def test_a_path_with_a_line_break_does_not_shift_later_answers(tmp_path):
    git = Git(tmp_path)
    git.raw("init", "--quiet")
    blob = git.text("hash-object", "-w", "--stdin", feed=b"a save")
    objects = ObjectReader(git)

    assert objects.get("HEAD:two\nlines.json") is None
    assert objects.get(blob) == (blob, b"a save")
