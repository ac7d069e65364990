"""A proxy that ends a client's TLS and begins its own to Postgres, as an attacker would."""

import contextlib
import select
import socket
import socketserver
import ssl
from pathlib import Path


class Interceptor(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, address: str, target: str, certificate: Path) -> None:
        super().__init__((address, 5432), socketserver.BaseRequestHandler)
        self.target = target
        self.server_context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.server_context.load_cert_chain(certificate, certificate.with_suffix(".key"))
        self.client_context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        self.client_context.check_hostname = False
        self.client_context.verify_mode = ssl.CERT_NONE

    def finish_request(self, request: object, client_address: object) -> None:
        assert isinstance(request, socket.socket)
        with contextlib.suppress(OSError), socket.create_connection((self.target, 5432)) as plain:
            plain.sendall(request.recv(8))
            request.sendall(plain.recv(1))
            with (
                self.server_context.wrap_socket(request, server_side=True) as client,
                self.client_context.wrap_socket(plain) as server,
            ):
                relay(client, server)


def relay(client: ssl.SSLSocket, server: ssl.SSLSocket) -> None:
    other = {client: server, server: client}
    for side in other:
        side.setblocking(False)
    while True:
        for side in select.select(list(other), [], [])[0]:
            # A record that holds no data, such as a session ticket, wakes it too.
            with contextlib.suppress(ssl.SSLWantReadError):
                if not (data := side.recv(1 << 16)):
                    return
                other[side].setblocking(True)
                other[side].sendall(data)
                other[side].setblocking(False)
