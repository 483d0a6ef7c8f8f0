"""Plays cloudflared or tailscale: `python stand_in.py FOLDER PROGRAM ARGUMENTS`.

It ends TLS on a loopback port, under a `.localhost` name, and passes the bytes to Checkroom.
Files in the folder steer it: see `Tunnels` in tunnels.py.
"""

import argparse
import asyncio
import json
import os
import re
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
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--url", required=True)
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--config", type=Path, default=folder / "users-config.yml")
    parser.add_argument("--protocol", choices=["quic", "http2"], default="quic")
    parser.add_argument("--loglevel", choices=["info", "warn"], default="info")
    given = parser.parse_args(arguments)
    # As in the real one, a rule in its configuration beats --url, and so does a variable.
    rules = given.config.exists() and re.search(r"service: (\S+)", given.config.read_text())
    origin = os.environ.get("TUNNEL_UNIX_SOCKET") or (rules[1] if rules else given.url)
    origin, metrics = (int(address.rpartition(":")[2]) for address in (origin, given.metrics))
    hostname = f"table-{run}.localhost:{await open_front(origin)}"

    def is_cut_off():
        is_blocked = given.protocol == "quic" and (folder / "without UDP").exists()
        return is_blocked or (folder / "stalling").exists()

    async def answer(reader, writer):
        is_ready_check = b"/ready" in await reader.readuntil(b"\r\n\r\n")
        status = 503 if is_ready_check and is_cut_off() else 200
        writer.write(f"HTTP/1.0 {status} -\r\n\r\n{json.dumps({'hostname': hostname})}".encode())
        writer.close()

    await asyncio.start_server(answer, "127.0.0.1", metrics)
    if given.loglevel == "info":
        print(f"INF Visit it at https://{hostname}", file=sys.stderr, flush=True)
    if is_cut_off():
        print("ERR Failed to dial the edge", file=sys.stderr, flush=True)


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


def tailscale_status():
    state = "Stopped" if (folder / "switched off").exists() else "Running"
    is_online = not (folder / "without a network").exists()
    print(json.dumps({"BackendState": state, "Self": {"Online": is_online}}))


async def main():
    if arguments == ["status", "--json", "--peers=false"]:
        tailscale_status()
        return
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
