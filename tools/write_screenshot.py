"""Bring the README's picture of the board up to date: python -m tools.write_screenshot

It needs Chromium on the PATH.
"""

import io
import tempfile
from pathlib import Path
from threading import Thread

from PIL import Image

import orbis_cli
from orbis_cli.web.server import Server
from tests.support.browser import chromium, profile, settle, tap

GAP = 32
SCENES = [
    (["Ann", "Bo"], 8, "light", [".card:not(.dim) >> nth=2"]),
    (["Ann", "Bo", "Cy", "Di"], 44, "dark", [".card:not(.dim)", ".hex.lit"]),
]


def screenshot(browser, players, turns, scheme, taps):
    with tempfile.TemporaryDirectory() as name:
        folder, game = Path(name), orbis_cli.start(players, seed=3)
        for _ in range(turns):
            game = orbis_cli.play(game, orbis_cli.hint(game, steps=0)["move"])
        orbis_cli.save(game, folder / "save.json")
        orbis_cli.Session(folder / "save.json", home=folder / "home").join("Ann")
        size = {"width": 390, "height": 760}
        with (
            Server(folder, 0, "en", folder / "home") as server,
            profile(browser, viewport=size, color_scheme=scheme, device_scale_factor=2) as page,
        ):
            Thread(target=server.serve, daemon=True).start()
            page.goto(server.url)
            page.wait_for_selector("#game.mine")
            settle(page)
            for target in taps:
                tap(page, target)
            picture = page.screenshot()
            server.stop()
    return Image.open(io.BytesIO(picture))


if __name__ == "__main__":
    with chromium() as browser:
        phones = [screenshot(browser, *scene) for scene in SCENES]
    width, height = phones[0].size
    sheet = Image.new("RGB", (GAP + len(phones) * (width + GAP), height + 2 * GAP), "#8d8a84")
    for number, phone in enumerate(phones):
        sheet.paste(phone, (GAP + number * (width + GAP), GAP))
    sheet.quantize(255, Image.Quantize.FASTOCTREE).save(
        Path(__file__).parent.parent / "docs" / "board.png", optimize=True
    )
