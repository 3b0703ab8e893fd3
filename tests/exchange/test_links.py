"""The command line as one more player in a game that travels by link."""

from tests.support.terminal import at_terminal

SITE = "https://ann.example.org/orbis/"


def link_of(machine, *more):
    return machine.ok("send --link", *more).splitlines()[-1]


def started(ann):
    for command in ("new --players Ann,Bo", f"config site {SITE}", "move save.json take 1,1"):
        ann.ok(command)
    return link_of(ann)


def test_with_no_site_it_says_how_to_get_one(game):
    assert game.refused(1, "no-link", "send --link").commands[0] == "site orbis-site"
    game.refused(2, "usage", "config site javascript:alert(1)")
    assert link_of(game, "--site", "https://example.org").startswith("https://example.org/#O1")


def test_a_link_is_a_first_copy_and_its_site_is_told_once_and_kept(ann, bo):
    bo.ok("config site https://bo.example.org/")
    bo.ok("receive", started(ann) + ".")
    assert bo.game.hash == ann.game.hash
    bo.ok("move save.json take 1,1")
    first, second = bo.run("send --link"), bo.run("send --link")
    assert first.out.startswith("Ann, your turn (round 2)\n" + SITE) and SITE in first.err and not second.err
    ann.ok("receive -", stdin=f"[Ann] {link_of(ann)}\n[Bo] {first.out}ok?".encode())
    assert ann.game.hash == bo.game.hash


def test_an_older_a_cut_and_a_forked_link_change_nothing(ann, bo):
    old = started(ann)
    bo.ok("receive", old)
    bo.ok("move save.json take 1,1")
    bo.refused(3, "out-of-date", "receive", old)
    for cut in (old[:-9], SITE):
        assert "cut off" in bo.refused(3, "damaged-code", "receive", cut)
    ann.ok("undo")
    (take_theirs,) = ann.refused(3, "fork", "receive", link_of(bo)).commands
    ann.ok(take_theirs)
    assert ann.game.hash == bo.game.hash


def test_an_owners_edition_needs_the_save_once(ann, bo):
    ann.ok("edition export --out box.json")
    box = ann.folder / "box.json"
    box.write_text(box.read_text().replace("house edition", "own box"))
    ann.ok("new --players Ann,Bo --edition box.json")
    first = ann.run("send --link --site", SITE)
    assert "its own edition" in first.err
    bo.refused(3, "needs-save", "receive", first.out.split()[-1])
    bo.take_from(ann)
    ann.play()
    bo.ok("receive", link_of(ann, "--site", SITE))
    assert bo.turn == 1


def test_play_offers_the_link_after_a_move(ann, bo):
    bo.ok("receive", started(ann))
    bo.ok("join --as Bo")
    _, last = at_terminal(bo, "play", ("Your move", "take 1,1 waste at right"), ("Enter to go on", ""))
    assert f"{SITE}#O1" in last
