"""The figures of a run, printed for people as they come, and kept for `--json`."""

from contextlib import contextmanager
from dataclasses import asdict, astuple, fields
from pathlib import Path

from tests.load.deliveries import Tally


class Report:
    def __init__(self, out):
        self.figures, self.tally, self._out = {}, Tally(), out

    def say(self, line):
        print(line, file=self._out, flush=True)

    def heading(self, text):
        self.say(f"\n{text}")

    def timings(self, key, timings):
        self.figures[key] = timings
        self.say(f"  {'':<24}{'n':>7}{'p50 ms':>11}{'p95 ms':>11}{'p99 ms':>11}")
        for name, timing in timings.items():
            percentiles = "".join(f"{ms:>11.2f}" for ms in astuple(timing)[1:])
            self.say(f"  {name:<24}{timing.count:>7}{percentiles}")

    def figure(self, key, value, meaning):
        self.figures[key] = round(value, 2)
        self.say(f"  {key} = {value:.2f}  ({meaning})")

    def count(self, key, value, meaning):
        self.figures[key] = value
        self.say(f"  {key} = {value:,}  ({meaning})")

    def deliveries(self, server, *, is_reference=False):
        """A reference's faults are shown, but only Checkroom's count against the run."""
        if not is_reference:
            self.tally += server.tally
        counts = (f"{getattr(server.tally, f.name):,} {f.name}" for f in fields(Tally))
        self.say(f"  {server.name} deliveries: {', '.join(counts)}")
        if besides := [f"{name} {count:,}" for name, count in sorted(server.besides.items())]:
            self.say(f"  requests besides rolls: {', '.join(besides)}")
        server.tally = Tally()
        server.besides.clear()

    @contextmanager
    def noting_stolen_time(self):
        """On a virtual machine, other guests can take the cores, and so double a short timing."""
        before = _ticks()
        yield
        spent = [now - then for now, then in zip(_ticks(), before, strict=True)]
        self.say(f"  the host took {spent[-1] / sum(spent):.1%} of the cores' time")

    def whole(self):
        return self.figures | asdict(self.tally)


def _ticks():
    """How the cores' time has gone since boot. The last is steal."""
    return [int(ticks) for ticks in Path("/proc/stat").read_text().split()[1:9]]
