"""Plays cloudflared or tailscale: `python stand_in.py FOLDER PROGRAM ARGUMENTS`.

It ends TLS on a loopback port, under a `.localhost` name, and passes the bytes to Checkroom.
Files in the folder steer it: see `Tunnels` in tunnels.py.
"""

import asyncio
import json
import os
import signal
import ssl
import sys
from contextlib import suppress
from pathlib import Path

FUNNEL_IS_OFF = """Funnel is not enabled on your tailnet.
To enable, visit:

         https://login.localhost/f/funnel?node=abc
"""

folder, program, arguments = Path(sys.argv[1]), sys.argv[2], sys.argv[3:]


async def pour(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
            await writer.drain()
    writer.close()


async def open_front(origin_port):
    async def forward(reader, writer):
        back_reader, back_writer = await asyncio.open_connection("127.0.0.1", origin_port)
        await asyncio.gather(pour(reader, back_writer), pour(back_reader, writer))

    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    front = await asyncio.start_server(forward, "127.0.0.1", 0, ssl=tls)
    return front.sockets[0].getsockname()[1]


async def cloudflared(run):
    origin, metrics = (int(arguments[at].rpartition(":")[2]) for at in (2, 5))
    assert arguments == [
        *("tunnel", "--url", f"http://127.0.0.1:{origin}", "--no-autoupdate"),
        *("--metrics", f"127.0.0.1:{metrics}"),
    ]
    hostname = f"table-{run}.localhost:{await open_front(origin)}"

    async def answer(reader, writer):
        is_ready_check = b"/ready" in await reader.readuntil(b"\r\n\r\n")
        status = 503 if is_ready_check and (folder / "stalling").exists() else 200
        writer.write(f"HTTP/1.0 {status} -\r\n\r\n{json.dumps({'hostname': hostname})}".encode())
        writer.close()

    await asyncio.start_server(answer, "127.0.0.1", metrics)
    print("INF Requesting new quick Tunnel...", file=sys.stderr, flush=True)


async def tailscale(run):
    assert arguments == ["funnel", arguments[-1]]
    if (folder / "stalling").exists():
        print(FUNNEL_IS_OFF, flush=True)
    while (folder / "stalling").exists():
        await asyncio.sleep(0.02)
    fixed = folder / "funnel-port"  # only the first run's front is reachable
    if not fixed.exists():
        fixed.write_text(str(await open_front(int(arguments[1]))))
    print(f"Available on the internet:\n\nhttps://laptop.localhost:{fixed.read_text()}/")
    print(f"|-- proxy http://127.0.0.1:{arguments[1]}\n\nPress Ctrl+C to exit.", flush=True)


async def main():
    if (folder / "stubborn").exists():
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    with (folder / "runs").open("a") as runs:
        print(os.getpid(), file=runs)
    if (folder / "failing").exists():
        sys.exit("ERR failed to request quick Tunnel: <no such host>")
    run = len((folder / "runs").read_text().split())
    await {"cloudflared": cloudflared, "tailscale": tailscale}[program](run)
    await asyncio.Event().wait()


asyncio.run(main())
