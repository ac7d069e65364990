"""A DNS server that gives each name the addresses of its replicas, as Compose's does."""

import socket
import socketserver
import struct


class DnsServer(socketserver.UDPServer):
    def __init__(self, address: str) -> None:
        super().__init__((address, 0), DnsHandler)
        self.addresses: dict[str, list[str]] = {}


class DnsHandler(socketserver.BaseRequestHandler):
    server: DnsServer

    def handle(self) -> None:
        query, udp_socket = self.request
        question = query[12 : query.index(0, 12) + 5]
        first_label = question[1 : 1 + question[0]].decode().lower()
        addresses = list(self.server.addresses.get(first_label, []))
        reply = query[:2] + struct.pack("!5H", 0x8180, 1, len(addresses), 0, 0) + question
        for address in addresses:
            # The question's name, type A, class IN, no caching, and four bytes.
            reply += struct.pack("!3HIH", 0xC00C, 1, 1, 0, 4) + socket.inet_aton(address)
        udp_socket.sendto(reply, self.client_address)
