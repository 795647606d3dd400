"""The kinds of fault. Each lasts for its `with` block, and then leaves the cluster to recover by itself."""

import os
import signal
import socket
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

from tests.clients import eventually


@contextmanager
def killed(cluster, names):
    services = _named(cluster, names)
    for service in services:
        service.kill()
    yield
    # The portal's processes refuse to start without the servers, which come first in the list.
    for service in services:
        service.launch()
        if service not in cluster.processes:
            service.wait_until_ready()
    for service in services:
        service.wait_until_ready()


@contextmanager
def frozen(cluster, names):
    """As a paused virtual machine: it keeps its connections and its locks, and later goes on unawares."""
    stopped = []
    try:
        for service in _named(cluster, names):
            for process in _family(service.process.pid):
                with suppress(ProcessLookupError):
                    os.kill(process, signal.SIGSTOP)
                    stopped.append(process)
        yield
    finally:
        for process in stopped:
            with suppress(ProcessLookupError):
                os.kill(process, signal.SIGCONT)


@contextmanager
def out_of_disk(cluster, names):
    """No file may grow. PostgreSQL then cannot write its log of commits, and panics, as on a full disk."""
    [postgres] = _named(cluster, names)
    owner = {key: value for key, value in postgres.options.items() if key != "cwd"}

    def allow(size):
        for process in _family(postgres.process.pid):
            subprocess.run(["prlimit", f"--pid={process}", f"--fsize={size}:"], capture_output=True, **owner)

    already = len(postgres.output())
    # Its own log of errors still fits, which is how the fault is known to have struck.
    allow(postgres.log.stat().st_size + 100_000)
    eventually(lambda: "File too large" in postgres.output()[already:])
    yield
    # If recovery finds no room either, it gives up, and its host starts it again.
    postgres.kill()
    postgres.start()


@contextmanager
def cut_off(cluster, names):
    """Players still reach it, and it reaches neither server. Nothing is closed, as when packets are lost."""
    links = [link for name in names for link in cluster.links[name]]
    for link in links:
        link.is_up.clear()
    try:
        yield
    finally:
        for link in links:
            link.is_up.set()


class Link(ThreadingTCPServer):
    """The network between a process and a server. What is sent while it is down comes late, as with TCP."""

    daemon_threads, request_queue_size = True, 64

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target, self.is_up = target, threading.Event()
        self.url = target.url.replace(f":{target.port}/", f":{self.server_address[1]}/")
        self.is_up.set()
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()


class Relay(BaseRequestHandler):
    def handle(self):
        self.server.is_up.wait()
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.server.target.port)) as far:
            threading.Thread(target=self.forward, args=(far, self.request), daemon=True).start()
            self.forward(self.request, far)

    def forward(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            while data := source.recv(65536):
                self.server.is_up.wait()
                sink.sendall(data)
        self.server.is_up.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)


def _named(cluster, names):
    return [each for each in [cluster.postgres, cluster.redis, *cluster.processes] if each.name in names]


def _family(pid):
    """A parent before its children, which are looked up only once it has been dealt with."""
    yield pid
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            if int(stat.read_text().rpartition(")")[2].split()[1]) == pid:
                yield from _family(int(stat.parent.name))
