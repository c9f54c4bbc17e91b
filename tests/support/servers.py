"""A real web site on loopback, whose pages a test sets and whose visits it reads."""

import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    seconds: float = 0  # before it answers


class Visit(NamedTuple):
    path: str
    headers: dict
    at: float


def page(title, text="", *links, head=""):
    anchors = "".join(f'<a href="{link}">link</a> ' for link in links)
    return (
        f"<!doctype html><html><head><title>{title}</title>{head}</head>"
        f"<body><main><p>{text or title}</p><p>{anchors}</p></main></body></html>"
    )


def redirect(to, status=301):
    return Reply(status=status, headers={"Location": to})


class LocalSite:
    """`pages` maps a path to HTML, a Reply, or a function from a Visit to either.

    The key "*" answers every other path. Any name under .localhost leads to 127.0.0.1.
    """

    def __init__(self, pages=None, *, name=None, address="127.0.0.1", tls=None):
        self.pages = dict(pages or {})
        self.visits = []
        self.connections = 0
        self._server = _Server((address, 0), _Handler)
        self._server.site = self
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.origin = f"{'https' if tls else 'http'}://{name or address}:{self.port}"
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def url(self, path="/"):
        return self.origin + path

    @property
    def paths(self):
        return [visit.path for visit in self.visits]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


class _Server(ThreadingHTTPServer):
    request_queue_size = 128

    def verify_request(self, request, client_address):
        self.site.connections += 1
        return True

    def handle_error(self, request, client_address):
        """The crawler hangs up on what it does not want."""


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        visit = Visit(self.path, {k.lower(): v for k, v in self.headers.items()}, time.time())
        site.visits.append(visit)
        reply = site.pages.get(self.path, site.pages.get("*", Reply("Not found", 404)))
        if callable(reply):
            reply = reply(visit)
        if not isinstance(reply, Reply):
            reply = Reply(reply)
        time.sleep(reply.seconds)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body)}
        for name, value in (headers | reply.headers).items():
            self.send_header(name, value)
        self.end_headers()
        if reply.status != 304:
            self.wfile.write(body)
        self.close_connection = "Content-Length" in reply.headers  # a test's own length is a lie

    def log_message(self, *args):
        pass
