"""A responder in a process of its own, for tests that block or kill it: `python replica.py URL`."""

import asyncio
import sys
import time

import uvloop

from casewright_wire.nats import NatsTransport


async def hold_the_loop(payload):
    print("working on", payload.decode(), flush=True)
    time.sleep(float(payload))  # noqa: ASYNC251
    return b"done"


async def main():
    async with NatsTransport(sys.argv[1], "replica").open() as transport:
        await transport.respond("casewright.test.Hold", hold_the_loop)
        print("answering", flush=True)
        await asyncio.Future()


if __name__ == "__main__":
    uvloop.run(main())
