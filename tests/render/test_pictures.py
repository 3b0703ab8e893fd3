import io
from xml.etree import ElementTree

from PIL import Image

import orbis_cli
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.render.picture import picture
from orbis_cli.render.png import png_of
from orbis_cli.render.shapes import MARK
from tests.support.games import played

SVG = "{http://www.w3.org/2000/svg}"


def test_the_picture_shows_every_piece_with_its_letter_and_marks_the_last_move():
    game = played(14, "<Ann> & \uffff,Bo")
    root = ElementTree.fromstring(picture(public_sight(game)))
    cards = [group for group in root.iter(f"{SVG}g") if group.get("data-cell")]
    for card, tile in zip(cards, game.position.market, strict=True):
        assert tile.colour in card.itertext()
    texts = list(root.itertext())
    assert any(text.startswith("<Ann> & ") for text in texts) and texts.count("A1") == 2
    assert [shape.tag for shape in root.iter() if shape.get("stroke") == MARK] == [
        f"{SVG}rect",
        f"{SVG}polygon",
    ]


def test_png_draws_text_with_no_font_of_the_machines():
    svg = picture(public_sight(played(0)))
    assert svg.isascii()  # so the machine's fonts are not looked at
    heading = Image.open(io.BytesIO(png_of(svg))).convert("L").crop((0, 0, 840, 100))
    assert sum(heading.histogram()[:100]) > 1000


def test_render_by_suffix_and_turn(ann):
    orbis_cli.save(played(6), ann.save)
    ann.ok("render save.json -o board.PNG")
    assert Image.open(ann.folder / "board.PNG").width == 840
    ann.ok("render save.json -o board.svg --at 2")
    assert "turn 3: Ann to move" in (ann.folder / "board.svg").read_text()
    ann.ok("render save.json -o game.html")
    assert "orbis move save.json take" in (ann.folder / "game.html").read_text(encoding="utf-8")
    ann.refused(2, "usage", "render save.json -o board.gif")
    ann.refused(3, "unwritable", "render save.json -o nowhere/board.svg")


def test_a_heap_of_cubes_stays_on_its_card():
    game = played(2)
    heap = game.position._replace(cubes=("RYYGGB" + "W" * 12, *game.position.cubes[1:]))
    card = ElementTree.fromstring(picture(Sight(game, heap))).find(".//*[@data-cell='1,1']")
    edges = [float(box.get("x")) + float(box.get("width")) for box in card.findall("{*}rect")]
    assert max(edges[1:]) < edges[0]
    assert [label.text for label in card.findall("{*}text")][-6:-1] == ["1R", "2Y", "2G", "1B", "12W"]
