"""The one line that counters put in the feed: who went down, or got up."""

from collections.abc import Iterable, Iterator
from typing import Any

from campaigns import feed
from campaigns.files import Swap
from campaigns.kinds import Kind
from campaigns.models import Campaign
from campaigns.who import Who
from characters.models import Character
from web.faults import require
from web.values import Value


class Falls(Value, frozen=True, kw_only=True):
    down: tuple[Who, ...] = ()
    up: tuple[Who, ...] = ()
    undoes: bool = False
    """It came of moving a counter back, so it takes back the last line about each of them."""


class FallFacts(Falls, frozen=True, kw_only=True):
    sentence: str


class FallKind(Kind[Falls, FallFacts]):
    name, label = "down", "Who went down"
    facts = FallFacts
    template = "campaigns/entries/notice.html"
    is_always_public = True
    has_free_text = False

    def content_type(self) -> Any:
        return Falls

    def facts_of(self, content: Falls) -> FallFacts:
        sentence = " ".join([*_told(content.down, "down"), *_told(content.up, "up again")])
        return FallFacts(sentence=sentence, down=content.down, up=content.up, undoes=content.undoes)

    def css_class(self, facts: FallFacts, audience: str) -> str:
        return "notice"

    def matches(self, facts: FallFacts, character: str, verdict: str) -> bool:
        return not verdict and any(who.key == character for who in facts.down + facts.up)

    def swapped(self, content: Falls, swap: Swap) -> Falls:
        return Falls(
            down=tuple(who.swapped(swap, f"down[{at}]") for at, who in enumerate(content.down)),
            up=tuple(who.swapped(swap, f"up[{at}]") for at, who in enumerate(content.up)),
            undoes=content.undoes,
        )

    def check_in_file(self, content: Falls, campaign: Campaign) -> None:
        require(content.down or content.up, "", "must name someone.")
        for name, named in (("down", content.down), ("up", content.up)):
            for at, who in enumerate(named):
                who.check_in_file(f"{name}[{at}]")


FALLS = FallKind()


def tell(turned: Iterable[Character], *, undoes: bool) -> None:
    """Of those who have just gone down or got up. Off stage, that leaves no trace."""
    seen = [each for each in turned if each.on_stage and not each.removed]
    if seen:
        down = tuple(Who.of(each) for each in seen if each.is_down)
        up = tuple(Who.of(each) for each in seen if not each.is_down)
        feed.append(seen[0].campaign, FALLS, Falls(down=down, up=up, undoes=undoes))


def _told(named: tuple[Who, ...], state: str) -> Iterator[str]:
    if named:
        *others, last = (who.name for who in named)
        yield f"{', '.join(others)} and {last} are {state}." if others else f"{last} is {state}."
