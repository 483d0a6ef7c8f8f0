"""Checkroom beside the two references."""

from tests.load import measures


async def table(run):
    """a room of 6, beside stock Channels and the floor"""
    await _one_room(run, "table", 6, rounds=run.scale(full=15, quick=4), each=20, warm_up=20)


async def crowd(run):
    """a room of 200, likewise"""
    await _one_room(run, "crowd", 200, rounds=run.scale(full=20, quick=6), each=5, warm_up=2)


async def throughput(run):
    """200 rooms of 5 at saturation, likewise"""
    report, servers = run.report, await run.rivals()
    report.heading(f"200 rooms of 5, {measures.IN_FLIGHT} rolls under way")
    rounds, seconds = run.scale(full=(5, 3), quick=(2, 1))
    found = await measures.saturation(servers, rounds, seconds)
    report_saturation(report, "throughput", found)
    ratio = found["checkroom"].rolls_a_second / found["stock"].rolls_a_second
    report.figure("throughput_ratio", ratio, "checkroom over stock")
    _audit(report, servers)


def report_saturation(report, key, found):
    report.timings(key, {name: each.timing for name, each in found.items()})
    for name, each in found.items():
        report.figure(f"{name}_rolls_a_second", each.rolls_a_second, "delivered to the whole room")


async def _one_room(run, key, size, **effort):
    report, servers = run.report, await run.rivals()
    report.heading(f"A room of {size}, from the POST to the last socket")
    timings = await measures.latency(servers, size, **effort)
    report.timings(key, timings)
    ours = timings["checkroom"].p50
    report.figure(f"{key}_speedup", timings["stock"].p50 / ours, "medians, stock over checkroom")
    slow = timings["stock"].p95 / timings["checkroom"].p95
    report.figure(f"{key}_p95_speedup", slow, "p95, stock over checkroom")
    report.figure(f"{key}_over_floor", ours / timings["floor"].p50, "medians, checkroom over floor")
    _audit(report, servers)


def _audit(report, servers):
    for server in servers:
        report.deliveries(server, is_reference=server.name != "checkroom")
