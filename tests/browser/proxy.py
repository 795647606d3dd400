"""A loopback proxy that can fail as a mobile network does: in silence, with nothing closed."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Proxy(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.outage = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def go_silent(self):
        self.outage.set()

    def recover(self):
        """New connections work. Those that met the outage stay dead."""
        self.outage = threading.Event()


class Relay(BaseRequestHandler):
    def handle(self):
        self.outage = self.server.outage
        with socket.create_connection(self.server.target) as upstream:
            replies = threading.Thread(target=self.forward, args=(upstream, self.request), daemon=True)
            replies.start()
            self.forward(self.request, upstream)
            replies.join()

    def forward(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                if not self.outage.is_set():
                    sink.sendall(data)
            if not self.outage.is_set():
                sink.shutdown(socket.SHUT_WR)
