"""An HTTP server on a free loopback port, for the length of a test."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Reply(NamedTuple):
    body: bytes = b""
    status: int = 200
    headers: tuple = ()


@contextmanager
def serving(answer, *, tls=None):
    """Give its URL. `answer` turns a request handler into a `Reply`; `tls` is an SSL context."""

    class Handler(BaseHTTPRequestHandler):
        def respond(self):
            reply = answer(self)
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **dict(reply.headers)}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body)

        do_GET = do_POST = do_PUT = do_DELETE = respond  # noqa: N815

        def log_message(self, *message):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"{'https' if tls else 'http'}://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
