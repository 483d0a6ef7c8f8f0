"""Whatever a player does, and whatever happens meanwhile, the card is what the panel said.

$WALKS and $STEPS make it longer.
"""

import os
import random
import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from checks.moves.move import moves_of
from systems.d20.models import Approval, Contest
from tests.browser.link import Link
from tests.browser.people import DESKTOP, PHONE, go, live, main_button, panel
from tests.checks import taps
from tests.checks.moves.fights import LONGSWORD, give_numbers

WALKS, STEPS = int(os.environ.get("WALKS", 1)), int(os.environ.get("STEPS", 70))

# Read from the screen as each tap lands, before the page's own scripts hear of it.
WITNESS = """addEventListener("click", ({ target }) => {
    const button = target.closest("#roll-go button, #again");
    if (!button) return;
    const seen = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
    const [who, what] = seen(button.id ? ".roller-who b" : "#roll-heading b").map((b) => b.textContent);
    window.shown = {
        who,
        what: button.id ? button.textContent.replace(/^↻ | (privately|blind)$/g, "") : what,
        targets: button.id ? [] : seen("#targets :checked + span").map((span) => span.textContent.trim()),
        button: button.textContent,
    };
}, true);
document.addEventListener("htmx:beforeSend", ({ detail }) => {
    if (detail.pathInfo.requestPath.endsWith("/roll/")) sessionStorage.said = JSON.stringify(shown);
});"""  # noqa: E501

MOVES = {
    "d20": [
        {"name": "Rapier", "pick": "action:attack", "effect": "1d8", "edge": "advantage"},
        {"name": "Daze", "pick": "action:force", "sd_cost": 2},
        {"name": "Salve", "pick": "ability:Wisdom", "effect": "1d4", "does": "heals"},
    ],
    "roll_under": [
        {"name": "Sweep", "pick": "ability:Strength", "effect": "1d6", "difficulty": -1},
        {"name": "Salve", "pick": "ability:Wisdom", "effect": "1d4", "does": "heals"},
    ],
}
BY_FORMULA = [
    {"name": "Thrust", **LONGSWORD},
    {"name": "Resist", "pick": "formula", "roll": "1d20", "goal": "@Wisdom"},
]


class Walk:
    def __init__(self, venue, table, device, seed):
        self.table, self.luck, self.lag = table, random.Random(seed), ExitStack()
        self.own = [table.ilse, table.character(table.player, "Quill", (8, 12, 11, 16, 14, 10))]
        self.npcs = [table.captain, *(table.npc(name, (11,) * 6) for name in ("Guard", "Scout"))]
        for character in self.own:
            give_numbers(table, character, THAC0=18, AC=5)
            for move in (*MOVES[table.campaign.system], *BY_FORMULA):
                table.player.do("new-move", character, **move)
        give_numbers(table, table.captain, AC=4)
        self.page = venue.seat(table.player, device)
        self.page.context.add_init_script(WITNESS)
        self.page.evaluate(WITNESS)
        self.link, self.compared = Link(self.page), 0

    def step(self):
        choices = [self.choose] * 8 + [self.roll] * 5 + [self.privacy, self.double_tap] * 2
        choices += [self.switch, self.leave, self.reload, self.other_tab, self.slow, self.overrule]
        self.luck.choice(choices)()
        self.compare()

    def any_of(self, selector):
        found = self.page.locator(selector).filter(visible=True).all()
        return self.luck.choice(found) if found else None

    def tap(self, control, times=1):
        """Where it is, as a finger does: what is there by then may be something else."""
        if control and control.evaluate_all("([each]) => each?.checkVisibility()"):
            control.evaluate_all("([each]) => each?.scrollIntoView({ block: 'nearest' })")
            box = control.evaluate_all("([each]) => each?.getBoundingClientRect().toJSON()")
            for _ in range(times if box else 0):
                self.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def settle(self):
        expect(self.page.locator(".roller [aria-disabled]:not(#roll-go)")).to_have_count(0)

    def choose(self, times=1):
        self.settle()
        in_panel = "#targets > *, .costs label, .toggle, [data-unfolds], .field-edge label"
        is_open = panel(self.page).is_visible() and self.luck.random() < 0.8
        self.tap(self.any_of(in_panel if is_open else "#choosing [data-pick], #put-away"), times)

    def double_tap(self):
        self.choose(times=2)

    def roll(self):
        if not panel(self.page).is_visible() and not self.page.locator("#again").is_visible():
            self.choose()
        for missing in ("#targets label", ".costs label"):
            if (
                main_button(self.page).is_visible()
                and "Choose" in main_button(self.page).inner_text()
            ):
                self.settle()
                self.tap(self.any_of(missing))
        self.settle()
        self.tap(self.any_of("#roll-go button:enabled, #again"), self.luck.choice([1, 1, 2]))

    def privacy(self):
        if panel(self.page).is_visible():
            audience = self.luck.choice(["public", "private", "blind"])
            panel(self.page).get_by_label("Who sees it").select_option(audience)

    def switch(self):
        self.tap(self.any_of("#put-away"))
        self.settle()
        self.tap(self.any_of("[data-plays]"))

    def leave(self):
        self.lag.close()
        go(self.page, "Rules")
        self.page.go_back()
        if self.luck.random() < 0.5:
            self.page.go_forward()
            self.page.go_back()
        live(self.page)

    def reload(self):
        self.lag.close()
        self.page.reload()
        live(self.page)

    def other_tab(self):
        other = self.page.context.new_page()
        other.goto(self.page.url)
        live(other).get_by_role("button", name=self.luck.choice(self.own).name, exact=True).click()
        other.get_by_role("button", name="Wisdom", exact=True).click()
        other.get_by_label("Who sees it").select_option(self.luck.choice(["public", "private"]))
        other.close()

    def slow(self):
        self.lag.close()
        if self.luck.random() < 0.7:
            self.lag.enter_context(self.link.holding_requests("**/{preview,controls,audience}/**"))

    def overrule(self):
        npc, own = self.luck.choice(self.npcs), taps.fresh(self.luck.choice(self.own))
        self.table.gm.do("off-stage" if taps.fresh(npc).on_stage else "on-stage", npc)
        self.table.gm.do("add-condition", own, name="Shaken", modifier=-1)
        if self.table.campaign.system == "d20":
            daze, cost = moves_of(own)[1], self.luck.randint(1, 3)
            self.table.gm.do("edit-move", own, move=daze, **MOVES["d20"][1] | {"sd_cost": cost})

    def compare(self):
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        if not self.page.url.endswith(self.table.player.url("room")):  # a stray tap on a name
            self.page.go_back()
            live(self.page)
        said = self.page.evaluate("JSON.parse(sessionStorage.said ?? null)")
        self.page.evaluate("delete sessionStorage.said")
        self.answer_for_the_gm(said)
        rolls = self.table.campaign.entries.filter(record__isnull=False).order_by("pk")
        new = list(rolls[self.compared :])
        assert len(new) <= bool(said)
        for entry in new:
            assert card_of(entry) == promise_of(said)
            self.compared += 1
            if self.table.campaign.system == "d20":
                self.table.gm.post("restore-sd", characters=[each.key for each in self.own])

    def answer_for_the_gm(self, said):
        """What was asked for is let through at no fee. A contest or a consent is called off."""
        for request in Approval.objects.filter(is_open=True):
            assert not said["button"].startswith(("Pay", "↻"))
            if request.stage == Approval.Stage.CONSENT or request.attempt.contest:
                self.table.player.do("withdraw", request)
                continue
            score = {"target_score": 10} if request.attempt.stranger else {}
            taps.offer(self.table, request, 0, **score)
            taps.accept(self.table, request, request.attempt.cost)
        for contest in Contest.objects.filter(is_open=True):
            first, second = contest.sides.order_by("pk")
            assert [str(first), str(second)] == [said["who"], *said["targets"]]
            self.table.gm.do("leave-contest", first)


def promise_of(said):
    price = re.search(r"(\d+) SD", said["button"])
    hush = re.search(r"private|blind", said["button"])
    targets = {name.replace("Someone else…", "someone") for name in said["targets"]}
    return (
        said["who"],
        said["what"],
        targets,
        hush[0] if hush else "public",
        int(price[1]) if price else 0,
    )


def card_of(entry):
    results = entry.facts["results"]
    what, *whom = re.split(
        r" against | for |, | and ", entry.facts.get("title") or results[0]["title"]
    )
    cost = sum(result.get("sd", 0) for result in results)
    return results[0]["who"]["name"], what, set(whom), entry.audience, cost


@pytest.mark.parametrize("seed", range(WALKS))
@pytest.mark.parametrize(
    ("system", "device"),
    [("d20", PHONE), ("d20", DESKTOP), ("roll_under", PHONE)],
    ids=["d20-phone", "d20-desktop", "3d6-phone"],
)
def test_the_card_is_what_the_panel_said(venue, ready_tables, dice, system, device, seed):
    dice.always(3)
    walk = Walk(venue, ready_tables[system].restore(), device, f"{seed}{system}{device}")
    with walk.lag:
        for _ in range(STEPS):
            walk.step()
        for _ in range(STEPS):
            if walk.compared < 5:
                walk.reload()
                walk.roll()
                walk.compare()
    assert walk.compared >= 5
