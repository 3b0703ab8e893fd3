import shutil


def test_a_rival_copy_is_named_by_every_command_that_looks(game):
    rival = game.folder / "save (conflicted copy).json"
    shutil.copy(game.save, rival)
    game.ok("move save.json take 1,1")
    game.ok("move", rival.name, "take 2,2")
    looks = [
        "show",
        "show --at 0",
        "moves",
        "log",
        "score",
        "hint --steps 0",
        "verify",
        "status",
        "status save.json",
    ]
    for command in (*looks, "render -o board.svg", "send --text", "move save.json take 3,3"):
        run = game.run(command)
        assert run.status == 0 and f'"{rival.name}" is a fork' in run.err, command
    game.ok("receive", rival.name, "--theirs")
    assert not game.run("show").err and not game.run("status").err
