"""The server of `play --web`. It listens on loopback, and only to a page that knows this run's token."""

import hmac
import os
import secrets
import socket
from pathlib import Path
from threading import Event, Lock, Thread
from time import monotonic
from typing import Self

from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest, Forbidden, HTTPException, RequestEntityTooLarge
from werkzeug.serving import WSGIRequestHandler, make_server

from orbis_cli import facts as f
from orbis_cli.api.computer import Computer
from orbis_cli.api.folder import Folder
from orbis_cli.api.session import Session
from orbis_cli.errors import OrbisError
from orbis_cli.messages import Flags, Message, Remedy, speaking
from orbis_cli.render.page import shell
from orbis_cli.report import FolderReport
from orbis_cli.web.handler import BadRequestError, Handler
from orbis_cli.web.requests import MOST_BYTES

FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS = 2.0, 20.0
_MAILBOX_SECONDS = 60
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class _Quiet(WSGIRequestHandler):
    """A log of requests would hold the token."""

    timeout = 30

    def log(self, type: str, message: str, *args: object) -> None:
        pass


class Server:
    def __init__(self, target: Path, port: int, language: str, home: Path | None = None) -> None:
        self._home, self._token = home, secrets.token_hex(16)
        self._handler = Handler(target, Computer(home), language)
        if not target.is_dir():
            Session(target, home=self._handler.computer).look(public=True, shows=False)
        self._one_at_a_time, self._was_asked, self._stopped = Lock(), Event(), Event()
        self._pause = FIRST_PAUSE_SECONDS
        with speaking(language):
            self._page, self._policy = shell.page(
                "served.js", {"words": shell.words()}, may_load="; connect-src 'self'"
            )
        with _listening(port) as listener:
            port = listener.getsockname()[1]
            self._http = make_server(
                "127.0.0.1", port, self._app(), True, request_handler=_Quiet, fd=listener.fileno()
            )
        self._host = f"127.0.0.1:{port}"
        self.url = f"http://{self._host}/{self._token}/"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self._http.server_close()

    def serve(self) -> None:
        Thread(target=self._keep_collecting, daemon=True).start()
        self._http.serve_forever()

    def stop(self) -> None:
        self._http.shutdown()

    def _app(self) -> Flask:
        app = Flask(__name__, static_folder=None)
        app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES + 1
        app.before_request(self._admit)
        app.after_request(self._with_headers)
        app.add_url_rule("/<_token>/", "page", lambda _token: self._page)
        app.add_url_rule("/<_token>/ask", "ask", self._ask, methods=["POST"])
        app.register_error_handler(HTTPException, _refusal)
        return app

    def _admit(self) -> None:
        token = request.path.split("/")[1].encode(errors="replace")
        if request.headers.get("Host") != self._host or not hmac.compare_digest(token, self._token.encode()):
            raise Forbidden("Open the whole address that orbis printed.")
        if request.method not in ("GET", "HEAD") and request.headers.get("Origin") != f"http://{self._host}":
            raise Forbidden("Only the board's own page may ask this.")

    def _with_headers(self, response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers["Content-Security-Policy"] = f"{self._policy}; frame-ancestors 'none'"
        return response

    def _ask(self, _token: str) -> Response:
        if len(raw := request.get_data()) > MOST_BYTES:
            raise RequestEntityTooLarge
        with self._one_at_a_time:
            try:
                answer = self._handler.handle(raw)
            except BadRequestError as error:
                raise BadRequest(f"That is no request of the board's: {error}") from None
            except Exception as crash:
                answer = self._handler.crashed(crash)
            if self._handler.computer.saves_written:  # an answer is likeliest soon after a move
                self._pause = FIRST_PAUSE_SECONDS
                self._handler.computer.forget_written()
        self._was_asked.set()
        return Response(answer, mimetype="application/json")

    def _keep_collecting(self) -> None:
        """Only while a page is in view, since only then does it ask."""
        computer, read_mail_at = Computer(self._home), None
        while not self._stopped.is_set():
            folder = Folder(self._handler.target, home=computer)
            reads_mail = read_mail_at is None or monotonic() > read_mail_at + _MAILBOX_SECONDS
            try:
                collected = (
                    folder.collect() if read_mail_at is None else folder.collect_unattended(reads_mail)
                )
            except OrbisError as error:
                collected = FolderReport(facts=(f.Failed(error),))
            except Exception as crash:
                computer.keep_traceback(crash)
                collected = FolderReport()
            read_mail_at = monotonic() if reads_mail else read_mail_at
            with self._one_at_a_time:
                self._handler.note_collected(collected, reads_mail)
            started = monotonic()
            while monotonic() < started + self._pause and not self._stopped.is_set():  # which a move shortens
                self._stopped.wait(FIRST_PAUSE_SECONDS / 4)
            self._pause = min(LONGEST_PAUSE_SECONDS, self._pause * 1.3)
            self._was_asked.wait()
            self._was_asked.clear()


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        cause = Message(
            "Orbis cannot listen on port {port}: {reason}.", port=port, reason=os.strerror(error.errno or 0)
        )
        raise OrbisError(
            "usage", cause, remedy=Remedy("Leave out {flag}, and it finds a free one.", flag=Flags("--port"))
        ) from None


def _refusal(error: HTTPException) -> Response:
    return Response(f"{error.name}. {error.description}\n", error.code, mimetype="text/plain")
