"""Bring the manual's picture of a guest's mail up to date: python tools/write_phone_mail.py

It needs Chromium on the PATH.
"""

import base64
import email
import email.policy
import io
import os
import shutil
import subprocess
import sys
import tempfile
from email.message import EmailMessage
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
PHONE_WIDTH = 390
PHONE_HEIGHT = 900
SCREENS = 2
GAP = 16
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
OPENING = ["2,2", "3,2", "2,1 at left gain RY", "3,1", "3,1 at left", "3,1 at left", "2,1 at B1", "2,2 at B1"]
COMMANDS = [
    ["new", "--players", "Ann <ann@example.org>,Bo <bo@example.org>", "--name", "Friday", "--seed", "2"],
    *[["move", "save.json", "take", *move.split()] for move in OPENING],
    ["join", "--as", "Ann"],
    ["host", "save.json", "Bo"],
    ["send"],  # a guest's first mail also has the rules, so the picture is of the next one
    ["move", "save.json", "take", "2,2", "--note", "I needed that one."],
    ["send", "--out", "turn.eml"],
]


def guest_mail() -> EmailMessage:
    with tempfile.TemporaryDirectory() as folder:
        env = os.environ | {"ORBIS_HOME": f"{folder}/home", "ORBIS_LANG": "en", "PYTHONPATH": str(ROOT)}
        for command in COMMANDS:
            program = [sys.executable, "-m", "orbis_cli", *command]
            subprocess.run(program, cwd=folder, env=env, stdin=subprocess.DEVNULL, check=True)
        return email.message_from_bytes(Path(folder, "turn.eml").read_bytes(), policy=email.policy.default)


def as_page(mail: EmailMessage) -> str:
    """A browser cannot follow a `cid:` address, so each picture goes into the page itself."""
    html: str = next(part for part in mail.walk() if part.get_content_type() == "text/html").get_content()
    for part in mail.walk():
        if part.get_content_maintype() == "image":
            data = base64.b64encode(part.get_content()).decode()
            address = "cid:" + part["Content-ID"].strip("<>")
            html = html.replace(address, f"data:{part.get_content_type()};base64,{data}")
    return html


def screenshot(html: str) -> bytes:
    chromium = shutil.which("chromium") or sys.exit("Install Chromium, and run this again.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(viewport={"width": PHONE_WIDTH, "height": PHONE_HEIGHT}, offline=True)
        page.set_content(html)
        return page.screenshot(full_page=True)


def side_by_side(tall: Image.Image) -> Image.Image:
    """The mail's first screens, from left to right."""
    step = PHONE_WIDTH + GAP
    sheet = Image.new("RGB", (GAP + SCREENS * step, PHONE_HEIGHT + 2 * GAP), "dimgray")
    for number in range(SCREENS):
        top = number * PHONE_HEIGHT
        sheet.paste(tall.crop((0, top, PHONE_WIDTH, top + PHONE_HEIGHT)), (GAP + number * step, GAP))
    return sheet


if __name__ == "__main__":
    picture = side_by_side(Image.open(io.BytesIO(screenshot(as_page(guest_mail())))))
    small = picture.quantize(128, Image.Quantize.FASTOCTREE)
    small.save(ROOT / "docs" / "phone-mail.png", optimize=True)
