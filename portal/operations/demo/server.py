"""Serving the demo's sites on one loopback port, told apart by the Host header."""

from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import Self

from portal.operations.demo.layout import HTML, File, files, origin
from portal.operations.demo.sites import demo_sites

_NOT_FOUND = File("text/plain", b"The demo web has no such page.\n")


def demo_files(port: int) -> dict[str, File]:
    """Everything that the demo web serves, by URL."""
    return {
        origin(host, port) + path: file
        for host, site in demo_sites().items()
        for path, file in files(host, site, port).items()
    }


def demo_pages(port: int = 8001) -> dict[str, str]:
    """The HTML of each page that a crawl of the start URLs would fetch, with no server."""
    return {
        origin(host, port) + path: file.body.decode()
        for host, site in demo_sites().items()
        for path, file in files(host, site, port).items()
        if file.media_type == HTML
        and not site.unlinked
        and not (site.forbidden and path.startswith(site.forbidden))
    }


def start_urls(port: int) -> list[str]:
    return [f"{origin(host, port)}/" for host, site in demo_sites().items() if not site.unlinked]


def unlinked_url(port: int) -> str:
    return next(f"{origin(host, port)}/" for host, site in demo_sites().items() if site.unlinked)


class DemoWeb(ThreadingHTTPServer):
    """Serves from a thread inside a `with` block. Port 0 takes any; a taken one raises OSError."""

    request_queue_size = 128  # a crawler opens connections to all the sites at once

    def __init__(self, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.port = self.server_port
        self.start_urls = start_urls(self.port)
        self.unlinked_url = unlinked_url(self.port)
        self.files = demo_files(self.port)
        self.redirects = {
            origin(host, self.port) + path: target
            for host, site in demo_sites().items()
            for path, target in site.redirects.items()
        }

    def __enter__(self) -> Self:
        Thread(target=self.serve_forever, args=[0.1], name="demo web", daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: DemoWeb

    def do_GET(self) -> None:
        self.wfile.write(self._send_head())

    def do_HEAD(self) -> None:
        self._send_head()

    def log_message(self, format: str, *args: object) -> None:
        """The portal's own log tells of each visit."""

    def _send_head(self) -> bytes:
        url = f"http://{self.headers.get('Host', '').lower()}{self.path.partition('?')[0]}"
        if url in self.server.redirects:
            file = File("text/plain", b"")
            self.send_response(HTTPStatus.MOVED_PERMANENTLY)
            self.send_header("Location", self.server.redirects[url])
        else:
            file = self.server.files.get(url, _NOT_FOUND)
            self.send_response(HTTPStatus.NOT_FOUND if file is _NOT_FOUND else HTTPStatus.OK)
        self.send_header("Content-Type", file.media_type)
        self.send_header("Content-Length", str(len(file.body)))
        self.end_headers()
        return file.body
