"""A bad network on loopback: `python tests/relay.py HOST_PORT`.

It prints its own port. Each line of input is answered with the bytes that the host has sent to
each client, as they would be on the wire, and it ends with its input.
"""

import heapq
import json
import random
import select
import socket
import sys
import time
from itertools import count

LOOPBACK = "127.0.0.1"
ROUND_TRIP_S, JITTER_S, LOSS = 0.150, 0.010, 0.02
HEADER_BYTES = 28  # UDP and IPv4


def opened():
    udp = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    udp.bind((LOOPBACK, 0))
    return udp


def main(host_port):
    front, dice, order = opened(), random.Random(1), count()
    backs, clients, sent_bytes, waiting = {}, {}, {}, []
    print(front.getsockname()[1], flush=True)
    while True:
        wait_s = max(waiting[0][0] - time.monotonic(), 0) if waiting else None
        for source in select.select([sys.stdin, front, *clients], [], [], wait_s)[0]:
            if source is sys.stdin:
                if not sys.stdin.readline():
                    return
                print(json.dumps(list(sent_bytes.values())), flush=True)
                continue
            packet, sender = source.recvfrom(2048)
            if source is front:
                if sender not in backs:
                    back = backs[sender] = opened()
                    clients[back], sent_bytes[back] = sender, 0
                way = backs[sender], (LOOPBACK, host_port)
            else:
                way = front, clients[source]
                sent_bytes[source] += len(packet) + HEADER_BYTES
            if dice.random() >= LOSS:
                due_s = time.monotonic() + ROUND_TRIP_S / 2 + dice.uniform(-JITTER_S, JITTER_S)
                heapq.heappush(waiting, (due_s, next(order), packet, *way))
        while waiting and waiting[0][0] <= time.monotonic():
            *_, packet, udp, address = heapq.heappop(waiting)
            udp.sendto(packet, address)


if __name__ == "__main__":
    main(int(sys.argv[1]))
