"""A phone's link through a tunnel, on loopback, for playing by hand.

    python -m tests.browser.slow_proxy 8000 8001

serves on port 8001 what is on port 8000, 150 ms later each way. As on a real link, opening a
connection costs a round trip.
"""

import argparse
import asyncio
import time
from contextlib import closing, suppress

LOOPBACK = "127.0.0.1"
CHUNK = 4096


async def carry(reader, writer, delay, bytes_a_second):
    """One direction. Chunks travel together, so the delay is paid once and not for each."""
    travelling = asyncio.Queue(maxsize=1000)

    async def take():
        with suppress(OSError):
            while chunk := await reader.read(CHUNK):
                await travelling.put((time.monotonic() + delay, chunk))
        await travelling.put((0, b""))

    taking = asyncio.create_task(take())
    with closing(writer), suppress(OSError):
        while True:
            due, chunk = await travelling.get()
            if not chunk:
                break
            await asyncio.sleep(max(0, due - time.monotonic()) + len(chunk) / bytes_a_second)
            writer.write(chunk)
            await writer.drain()
    taking.cancel()


async def serve(server_port, port, delay, bytes_a_second):
    async def connect(from_page, to_page):
        with closing(to_page), suppress(OSError):
            await asyncio.sleep(2 * delay)
            from_server, to_server = await asyncio.open_connection(LOOPBACK, server_port)
            await asyncio.gather(
                carry(from_page, to_server, delay, bytes_a_second),
                carry(from_server, to_page, delay, bytes_a_second),
            )

    async with await asyncio.start_server(connect, LOOPBACK, port) as proxy:
        print(f"Play at http://{LOOPBACK}:{port}/", flush=True)
        await proxy.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Slows the link to a server on this computer.")
    parser.add_argument("server_port", type=int)
    parser.add_argument("port", type=int)
    parser.add_argument("--ms", type=float, default=150, help="the delay each way")
    parser.add_argument("--kbit", type=float, default=float("inf"), help="each connection's speed")
    given = parser.parse_args()
    with suppress(KeyboardInterrupt):
        asyncio.run(serve(given.server_port, given.port, given.ms / 1000, given.kbit * 125))
