"""A loopback relay in front of one of the test's servers, which can lose a reply."""

import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field

from tests.integration.processes import free_port


@dataclass
class _Loss:
    after: bytes
    reply: bytes
    connections: set = field(default_factory=set)
    happened: threading.Event = field(default_factory=threading.Event)


class Relay:
    def __init__(self, server_port):
        self.port = free_port()
        self._server = ("127.0.0.1", server_port)
        self._loss = None

    def __enter__(self):
        self._listener = socket.create_server(("127.0.0.1", self.port))
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        _hang_up(self._listener)
        self._listener.close()

    def lose(self, reply, after):
        """Once, cuts a connection that has carried `after`, in place of passing on `reply`.

        Returns an event that is set when it has.
        """
        self._loss = _Loss(after, reply)
        return self._loss.happened

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=[client], daemon=True).start()

    def _serve(self, client):
        with client, suppress(OSError), socket.create_connection(self._server) as server:
            for end in (client, server):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            asking = threading.Thread(target=self._pass, args=[client, server, client], daemon=True)
            asking.start()
            self._pass(server, client, client)
            asking.join()

    def _pass(self, source, sink, client):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if (loss := self._loss) and not loss.happened.is_set():
                    if sink is client and client in loss.connections and loss.reply in data:
                        loss.happened.set()
                        break
                    if loss.after in data:
                        loss.connections.add(client)
                sink.sendall(data)
        _hang_up(source)
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)


def lose_commit(relay):
    """PostgreSQL's word that it has committed a transaction that wrote."""
    return relay.lose(b"COMMIT", after=b"INSERT 0 1")
