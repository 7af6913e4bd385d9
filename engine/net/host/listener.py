"""The host's socket: who may begin a connection, and how much each address may send."""

import datetime
import ipaddress
import secrets
import socket
from collections.abc import Iterator
from typing import Any

import ifaddr
from aioquic.buffer import Buffer
from aioquic.quic.configuration import SMALLEST_MAX_DATAGRAM_SIZE
from aioquic.quic.connection import QuicConnection
from aioquic.quic.packet import QuicPacketType, pull_quic_header
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding

from components.base.errors import InputError
from engine.net.host.token_bucket import TokenBucket
from engine.net.protocol.join_code import SECRET_BYTES, JoinCode, pin_of
from engine.net.protocol.link import Ended, Heard, Link, configuration, open_socket, packets

_MOST_STRANGERS = 32
_HANDSHAKES_PER_S = 10
_BYTES_PER_S = 300_000  # from one address
_LEAST_BYTES = 600  # that a packet counts for, which limits their number too
_PACKETS_AT_ONCE = 4000
_BUFFER_BYTES = 2**22


class Listener:
    """Connections go by their address, so a client whose address changes has to join again."""

    def __init__(self, address: str, port: int) -> None:
        self._udp = _bound(address, port)
        key = Ed25519PrivateKey.generate()
        certificate = _certificate(key)
        self._configuration = configuration(
            is_client=False, certificate=certificate, private_key=key
        )
        bound, port, *_ = self._udp.getsockname()
        self.code = JoinCode(
            own_address() if ipaddress.ip_address(bound).is_unspecified else bound,
            port,
            secrets.token_bytes(SECRET_BYTES),
            pin_of(certificate.public_bytes(Encoding.DER)),
        )
        self._links: dict[Any, tuple[Link, TokenBucket]] = {}
        self._strangers: dict[Link, Any] = {}
        """Those that have yet to give the secret, oldest first."""
        self._handshakes = TokenBucket(_HANDSHAKES_PER_S, 2 * _HANDSHAKES_PER_S)

    def trust(self, link: Link) -> None:
        self._strangers.pop(link, None)

    def heard(self, now_s: float) -> Iterator[tuple[Link, Heard]]:
        for packet, address in packets(self._udp, _PACKETS_AT_ONCE):
            if address not in self._links:
                self._greet(packet, address, now_s)
            if known := self._links.get(address):
                link, bucket = known
                if bucket.grants(now_s, max(len(packet), _LEAST_BYTES)):
                    link.receive(packet, now_s)
        while len(self._strangers) > _MOST_STRANGERS:
            link = next(iter(self._strangers))
            del self._links[self._strangers.pop(link)]
            yield link, Ended("")
        for address, (link, _) in list(self._links.items()):
            for heard in link.heard(now_s):
                if isinstance(heard, Ended):
                    del self._links[address]
                    self._strangers.pop(link, None)
                yield link, heard

    def flush(self, now_s: float) -> None:
        for link, _ in self._links.values():
            link.flush(now_s)

    def close(self, reason: str, now_s: float) -> None:
        for link, _ in self._links.values():
            link.close(reason)
        self.flush(now_s)
        self._udp.close()

    def _greet(self, packet: bytes, address: Any, now_s: float) -> None:
        if len(packet) < SMALLEST_MAX_DATAGRAM_SIZE:
            return
        try:
            header = pull_quic_header(Buffer(data=packet), self._configuration.connection_id_length)
        except ValueError:
            return
        is_first = header.packet_type == QuicPacketType.INITIAL
        is_known = header.version in self._configuration.supported_versions
        if is_first and is_known and self._handshakes.grants(now_s):
            quic = QuicConnection(
                configuration=self._configuration,
                original_destination_connection_id=header.destination_cid,
            )
            link = Link(quic, self._udp, address)
            self._links[address] = link, TokenBucket(_BYTES_PER_S, _BYTES_PER_S / 2)
            self._strangers[link] = address


def own_address() -> str:
    """This machine's on its network, from its list of interfaces. Nothing is sent to find it."""
    found = [
        ipaddress.IPv4Address(each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    ]
    # Containers' bridges are usually in 172.16/12.
    found.sort(key=lambda ip: (ip.is_loopback, ip.is_link_local, ip.packed[0] == 172))
    return str(found[0]) if found else "127.0.0.1"


def _bound(address: str, port: int) -> socket.socket:
    udp = None
    try:
        udp, place = open_socket(address, port)
        udp.bind(place)
        udp.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _BUFFER_BYTES)
    except OSError as error:
        if udp:
            udp.close()
        raise InputError(
            f"Can't listen on {address[:80]}, port {port}: {error.strerror}. "
            "Choose another address or port."
        ) from None
    return udp


def _certificate(key: Ed25519PrivateKey) -> x509.Certificate:
    """For this match alone. Clients know it by its fingerprint, and read nothing in it."""
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "Propwash")])
    now = datetime.datetime.now(datetime.UTC)
    until = now + datetime.timedelta(days=30)
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now, until
    )
    return builder.sign(key, None)
