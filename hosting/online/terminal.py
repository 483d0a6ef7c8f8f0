"""What the terminal says about who can reach the server."""

from hosting.online import programs
from hosting.online.programs import Program
from hosting.online.tunnel import Status
from hosting.options import Options

TAILSCALE = "the installer at https://tailscale.com/download"


def reach(options: Options) -> list[str]:
    """At the start."""
    if options.public_url:
        return [f"Point your tunnel or proxy at http://127.0.0.1:{options.port}."]
    lines = ["Devices on this network can reach it."] if options.lan_addresses else []
    if others := options.lan_addresses[1:]:
        lines.append(f"If they cannot, try its other addresses: {', '.join(others)}.")
    if options.share:
        return lines
    how = "add --share, or put it online from the Invite page"
    return [
        *(lines or ["Only this computer can reach it. For others on this network, add --lan."]),
        f"For friends elsewhere, {how if options.can_tunnel else 'add --public-url'}.",
    ]


def news(program: type[Program], before: Status, now: Status) -> str:
    is_newly_missing = now.state == "missing" and now != before
    is_same = (now.state, now.address) == (before.state, before.address) and not is_newly_missing
    lines = [] if is_same else [_headline(program, now)]
    lines += [f"  {line}" for line in now.said if line not in before.said]
    if is_newly_missing:
        how = programs.install_command() if program is programs.Cloudflared else TAILSCALE
        lines += [f"Install {program.name} with: {how}", "Then go online from the Invite page."]
    return "\n".join(lines)


def _headline(program: type[Program], status: Status) -> str:
    return {
        "off": "Checkroom is no longer online.",
        "starting": f"Going online through {program.name}…",
        "online": f"Checkroom is online at {status.url}. {program.who_reads}\n"
        "The Invite page has the invitation for this address.",
        "dropped": f"The tunnel is down: {status.cause} Trying again…",
        "missing": f"Could not go online: {status.cause}",
        "failed": f"Could not go online: {status.cause}",
    }[status.state]
