"""The site's figures, in Chromium on loopback: python -m tools.benchmark_site [ROUNDS]

It needs what `orbis site` needs, and Linux, since it slows the browser by giving it a quarter of one core.
"""

import gzip
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import orbis_cli
from orbis_cli.record.link import write_link
from orbis_cli.web.site import PYODIDE, write_site
from tests.support.browser import chromium, profile, tap

BARE = """<script type="module">
import { loadPyodide } from "./package/pyodide.mjs";
await loadPyodide();
document.write("<p id=ready>Ready</p>");
</script>"""
TAP = """cell => new Promise(done => {
  const start = performance.now();
  document.querySelectorAll(".card")[cell].click();
  new MutationObserver((_, watch) => {
    watch.disconnect();
    requestAnimationFrame(() => done(performance.now() - start));
  }).observe(document.body, { attributeFilter: ["aria-busy"] });
})"""


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")  # as GitHub Pages does
        super().end_headers()


def seconds_until(page, address, selector):
    page.goto("about:blank")
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_selector(selector, timeout=90_000)
    return time.perf_counter() - start


def slowed_taps(link):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with chromium() as browser, profile(browser) as page:
        seconds_until(page, link, "#news button")
        tap(page, "#news button")
        rivals = [
            subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
            for _ in range(3)
        ]
        try:
            return [page.evaluate(TAP, cell % 9) for cell in range(18)]
        finally:
            for rival in rivals:
                rival.kill()


def main(folder, rounds):
    write_site(folder / "site")
    size = sum(
        len(gzip.compress(file.read_bytes())) for file in (folder / "site").rglob("*") if file.is_file()
    )
    print(f"The site, compressed: {size / 1e6:.1f} MB")
    archive = subprocess.check_output(["npm", "pack", "--silent", PYODIDE], cwd=folder, text=True).strip()
    with tarfile.open(folder / archive) as tar:
        tar.extractall(folder, filter="data")
    (folder / "bare.html").write_text(BARE)
    game = orbis_cli.start("Ann,Bo,Cy,Di")
    for _ in range(40):
        game = orbis_cli.play(game, orbis_cli.hint(game, steps=0)["move"])
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        root = f"http://127.0.0.1:{server.server_port}/"
        link = write_link(game, f"{root}site/")
        with chromium() as browser, profile(browser) as page:
            print(f"A first visit: {seconds_until(page, link, '#news button'):.1f} s")
            tap(page, "#news button")
            bare = partial(seconds_until, page, f"{root}bare.html", "#ready")
            pairs = [(seconds_until(page, link, "#game.mine"), bare()) for _ in range(rounds + 1)][1:]
        ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
        ratio = statistics.median(one / other for one, other in pairs)
        print(f"A later visit: {ours:.1f} s, against {theirs:.1f} s for bare Pyodide: {ratio:.2f}")
        taps = slowed_taps(link)
        print(f"A tap, slowed: {statistics.median(taps):.0f} ms, the slowest {max(taps):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 5)
