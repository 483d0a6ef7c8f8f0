"""Every URL: who may GET it, who may POST to it, and a request to it that is in order.

A new URL needs a row here. The access walk, the hostile text and the twins then all cover it.
In a row, "{ilse}" stands for the key of that thing in `scene.py`.
"""

from dataclasses import dataclass, field

from django.urls import URLResolver, get_resolver

from checks.moves.move import Move
from tests.discord.stand_in import Channel
from tests.secrets.moves import every_score

GM = frozenset({"gm"})
PLAYER = frozenset({"player"})
OTHER = frozenset({"other"})
HOST = frozenset({"host"})
OWNER = GM | PLAYER
"""Whoever may act for Ilse."""
MEMBERS = GM | PLAYER | OTHER
ANYONE = MEMBERS | HOST | {"stranger", "removed", "rival_gm"}


@dataclass(frozen=True)
class Route:
    key: str = ""
    """What the URL names, besides the campaign."""
    get: frozenset = frozenset()
    post: frozenset = frozenset()
    query: dict = field(default_factory=dict)
    form: dict = field(default_factory=dict)
    d20_only: bool = False
    after: str = ""
    """A URL that the GM must post to first."""
    then: str = ""
    """A second thing that the URL names."""


def page(who, key="", d20_only=False, **query):
    return Route(key, get=who, query=query, d20_only=d20_only)


def button(who, key="", d20_only=False, after="", **form):
    return Route(key, post=who, form=form, d20_only=d20_only, after=after)


def tool(who, key="", d20_only=False, **form):
    return Route(key, get=who, post=who, form=form, d20_only=d20_only)


SHEET = {"name": "Wren", "sd_max": 6, **every_score(12)}
SHEET |= {"proficient": ["Wisdom", "Influence"], "disciplines": "{ilses_skills}"}
SKILL = {"name": "Juggling", "ability": "Wisdom", "aim": "U"}
NUMBERS = {"score": 15, "ability": 15}
AIMED = {"pick": "ability:Strength", "target": "{captain}"}
WEBHOOK = Channel("1").address
TICKED = {"has_header": "on", "column-0": "name", "rows": [2]}
DAGGER, BOW = Move(name="Dagger").key, Move(name="Bow").key
RENAMED_MOVE = {"name": "Dirk", "effect": "1d4"}

ROUTES = {
    # The ways in
    "home": page(ANYONE),
    "healthz": tool(ANYONE),
    "make-campaign": button(HOST, name="Saltmarsh", system="d20"),
    "switch-seat": button(PLAYER, "{players_seat}"),
    "recover-gm-seat": button(HOST, "{campaign}"),
    "sign-out-hosts": button(HOST),
    "host-link": tool(ANYONE, "{host_token}"),
    "seat-link": tool(ANYONE, "{seat_token}"),
    "join": tool(ANYONE, "{invitation}", name="Dee"),
    "knock": button(ANYONE, "{invitation}", seat="{players_seat}"),
    "doorstep": tool(ANYONE),
    # Going online. No tunnel is offered to this walk, so none can start.
    "online": page(HOST),
    "go-online": button(HOST, program="cloudflared"),
    "go-offline": button(HOST),
    "choose-network": button(HOST),
    "invitation-sent": button(GM),
    # The room
    "room": page(MEMBERS),
    "controls": page(MEMBERS),
    "preview": page(OWNER, "{ilse}", **AIMED),
    "gm-roller": page(GM, "{ilse}"),
    "choose-character": button(OWNER, character="{ilse}"),
    "choose-audience": button(OWNER, roller="{ilse}", audience="private"),
    "receipt": page(MEMBERS, token="abc"),
    "view-as": page(GM, "{players_seat}"),
    "earlier": page(MEMBERS, before="{roll}"),
    "catch-up": page(MEMBERS, after="{roll}"),
    "send-line": button(OWNER, text="/r 2d6", character="{ilse}"),
    "whispers-seen": button(MEMBERS, whispers="{whisper}"),
    # Members and settings
    "members": page(MEMBERS),
    "give-seat-link": button(OWNER, "{players_seat}"),
    "sign-out-devices": button(MEMBERS),
    "sign-out-member": button(GM, "{players_seat}"),
    "rename-member": tool(OWNER, "{players_seat}", name="Anna"),
    "remove-member": tool(GM, "{players_seat}"),
    "invitation": page(GM),
    "promote": button(GM, "{players_seat}"),
    "demote": button(GM, "{second_gm}"),
    "new-invitation": button(GM),
    "close-invitation": button(GM),
    "admit": button(GM, "{knock}"),
    "turn-away": button(GM, "{knock}"),
    "settings": page(GM),
    "change-settings": button(GM, name="Saltmarsh"),
    "archive": button(GM),
    "unarchive": button(GM, after="archive"),
    "delete-campaign": button(GM, confirmation="{campaign_name}"),
    # Characters
    "cast": page(MEMBERS),
    "new-character": tool(MEMBERS, **SHEET),
    "sheet": page(MEMBERS, "{ilse}"),
    "edit-sheet": tool(OWNER, "{ilse}", **SHEET),
    "claim": button(MEMBERS, "{unclaimed}"),
    "vitals": page(OWNER, "{ilse}"),
    "add-counter": button(OWNER, "{ilse}", name="Armour", maximum=4),
    "change-counter": button(OWNER, "{ilse}", counter="{hp}", amount="-1"),
    "edit-counter": button(OWNER, "{ilse}", counter="{hp}", name="Grit", maximum=12),
    "put-counter-first": button(OWNER, "{ilse}", counter="{arrows}"),
    "remove-counter": button(OWNER, "{ilse}", counter="{hp}"),
    "starting-counters": tool(GM, name="Luck", maximum=3),
    "remove-starting-counter": button(GM, name="HP"),
    "add-condition": button(OWNER, "{ilse}", name="Shaken", modifier=-2),
    "remove-condition": button(OWNER, "{ilse}", name="Soaked"),
    "forget-condition": button(GM, name="Soaked"),
    "give-back": button(PLAYER, "{ilse}"),
    "hand-over": button(GM, "{ilse}", player="{others_seat}"),
    "remove-character": button(OWNER, "{ilse}"),
    "make-npc": button(GM, name="Guard"),
    "duplicate-npc": button(GM, "{captain}"),
    "dismiss-npc": button(GM, "{lurker}"),
    "on-stage": button(GM, "{lurker}"),
    "off-stage": button(GM, "{captain}"),
    "open-sheet": button(GM, "{captain}"),
    "close-sheet": button(GM, "{captain}", after="open-sheet"),
    "ledger": page(MEMBERS, "{ilse}", d20_only=True),
    "rest": tool(GM, characters=["{ilse}"], restores=["conditions"]),
    "restore-sd": button(GM, d20_only=True, characters=["{ilse}"], amount=1),
    "take-sd": button(GM, d20_only=True, characters=["{ilse}"], amount=1),
    "raise-level": tool(GM, d20_only=True, characters=["{ilse}"]),
    "choose-later": button(OWNER, "{ilse}"),
    "skills": page(GM),
    "new-skill": tool(GM, **SKILL),
    "change-skill": tool(GM, "{skill}", **SKILL),
    "remove-skill": button(GM, "{skill}"),
    # The whole cast
    "cast-member": page(GM, "{lurker}"),
    "search-cast": button(GM, words="a", keys=["{lurker}"]),
    "change-npcs": button(GM, change="on-stage", keys=["{lurker}"]),
    "cast-csv": page(GM),
    "read-roster": tool(GM, text="Name,STR\nImp,3"),
    "preview-roster": tool(GM, "{roster}", **TICKED),
    "save-roster": button(GM, "{roster}", stamp="{roster_stamp}", **TICKED),
    "notes": tool(OWNER, "{ilse}", player_note="Fears water"),
    "find-npcs": page(GM, name="lur"),
    # Scenes
    "scenes": page(GM),
    "choose-scene": page(GM),
    "make-scene": button(GM, name="The kitchen"),
    "save-stage": button(GM, name="As it stands"),
    "scene": tool(GM, "{next_scene}", name="The ford", title="Dusk", note="Ropes", place=2),
    "start-scene": button(GM, "{next_scene}"),
    "end-scene": button(GM, "{next_scene}", after="start-scene", may_close="{waiting}"),
    "reset-scene": button(GM, "{running_scene}"),
    "copy-scene": button(GM, "{next_scene}"),
    "move-scene": button(GM, "{next_scene}", place=1),
    "remove-scene": button(GM, "{next_scene}"),
    "scene-candidates": page(GM, "{next_scene}", name="lur"),
    "cast-by-name": button(GM, "{next_scene}", name="Cook"),
    "cast-in-scene": button(GM, "{next_scene}", npc="{lurker}"),
    "wait-in-wings": button(GM, "{next_scene}", npc="{captain}"),
    "start-on-stage": button(GM, "{next_scene}", npc="{captain}"),
    "drop-from-scene": button(GM, "{next_scene}", npc="{captain}"),
    "new-ready-call": tool(GM, "{next_scene}", name="Hold on", **AIMED),
    "change-ready-call": tool(GM, "{ready_call}", name="Hold on", **AIMED),
    "make-ready-call": button(GM, "{ready_call}"),
    "remove-ready-call": button(GM, "{ready_call}"),
    # Handouts and pictures
    "handouts": page(MEMBERS),
    "new-handout": tool(GM, title="A map", text="North is *up*."),
    "handout": tool(GM, "{handout}", title="A map", text="North is *up*."),
    "choose-readers": page(GM, "{handout}"),
    "show-to-everyone": button(GM, "{handout}"),
    "show-to-players": button(GM, "{handout}", players=["{players_seat}"]),
    "take-back": button(GM, "{handout}", after="show-to-everyone"),
    "remove-handout": button(GM, "{handout}"),
    "read-handout": page(MEMBERS, "{poster}"),
    "pictures": page(GM),
    "upload-picture": button(MEMBERS, picture="{picture_file}", use="portrait"),
    "picture": page(MEMBERS, "{portrait}"),
    "thumbnail": page(MEMBERS, "{portrait}"),
    "remove-picture": button(GM, "{portrait}"),
    "portrait": tool(OWNER, "{ilse}", picture=""),
    # Rolling
    "roll": button(OWNER, "{ilse}", **AIMED),
    "roll-again": button(GM, "{captain}"),
    "one-off": tool(GM, name="A guard", **NUMBERS),
    "spend": Route("{ilse}", get=OWNER, post=PLAYER, form={"amount": 1}, d20_only=True),
    "moves": page(OWNER, "{ilse}"),
    "new-move": tool(OWNER, "{ilse}", name="Sling", effect="1d4"),
    "edit-move": Route("{ilse}", OWNER, OWNER, {"move": DAGGER}, {"move": DAGGER, **RENAMED_MOVE}),
    "share-move": button(GM, "{lurker}", move=BOW),
    "order-moves": button(OWNER, "{ilse}", move=BOW, before=DAGGER),
    "remove-move": button(OWNER, "{ilse}", move=DAGGER),
    "roll-move": button(OWNER, "{ilse}", move=DAGGER),
    "apply": Route("{damage}", MEMBERS, OWNER, form={"marks": ["{ilse_unhurt}"]}),
    "undo-apply": button(OWNER, "{damage}", after="apply", marks=["{ilse_hurt}"]),
    "stress": button(GM, d20_only=True),
    "calm": button(GM, d20_only=True, after="stress"),
    "void": button(GM, "{roll}"),
    "undo-void": button(GM, "{roll}", after="void"),
    "correct": tool(GM, "{roll}", version=1, **NUMBERS),
    "reveal": button(GM, "{secret_roll}"),
    "reveal-numbers": button(GM, "{npc_roll}"),
    # Requests and contests
    "offer": button(GM, "{offer}", d20_only=True, revision=1, fee=2),
    "waive": button(GM, "{offer}", d20_only=True, revision=1),
    "decline": button(GM, "{offer}", d20_only=True),
    "accept": button(PLAYER, "{offer}", d20_only=True, revision=1, price=1),
    "withdraw": button(PLAYER, "{offer}", d20_only=True),
    "agree": button(OTHER, "{consent}", d20_only=True),
    "disagree": button(OTHER, "{consent}", d20_only=True),
    "name-contest": tool(GM, d20_only=True, first="{ilse}", target="{captain}", ability="Wisdom"),
    "repeat-contest": button(GM, "{contest}", d20_only=True),
    "lock": button(OWNER, "{open_side}", d20_only=True, pick="ability:Strength"),
    "unlock": button(PLAYER, "{locked_side}", d20_only=True),
    "leave-contest": button(OWNER, "{open_side}", d20_only=True),
    # Called rolls
    "call-roll": tool(GM, characters=["{ilse}"], **AIMED),
    "passive-check": Route(
        get=GM, post=GM, query={"skill": "{skill}"}, form={"skill": "{skill}"}, d20_only=True
    ),
    "called-roll": page(OWNER, "{called}", modifier=1),
    "answer-call": button(OWNER, "{called}"),
    "waive-called-roll": button(GM, "{called}"),
    "skip-called-roll": button(GM, "{called}"),
    "call-again": button(GM, "{called}", after="skip-called-roll"),
    "give-call-score": button(GM, "{blank_call}", d20_only=True, score=12),
    "repeat-call": button(GM, "{finished_call}"),
    "end-call": button(GM, "{call}"),
    # The turn order. All roll the same, so Ilse is first and Marrow second.
    "turn-order": page(GM),
    "start-fight": button(GM, by="formula", formula="1d1", characters=["{ilse}", "{marrow}"]),
    "end-fight": button(GM, after="start-fight"),
    "next-turn": button(OWNER, after="start-fight", turn="{first_turn}"),
    "previous-turn": button(GM, after="next-turn", turn="{second_turn}"),
    "jump-to-turn": button(GM, "{marrow}", after="start-fight"),
    "add-to-order": button(GM, "{captain}", after="start-fight"),
    "move-in-order": button(GM, "{marrow}", after="start-fight", before="{ilse}"),
    "remove-from-order": button(GM, "{marrow}", after="start-fight"),
    # Looking back
    "history": page(MEMBERS, character="{ilse}", before="{npc_roll}"),
    "history-csv": page(MEMBERS, character="{ilse}"),
    "history-markdown": page(MEMBERS, character="{ilse}"),
    "in-place": page(MEMBERS, "{roll}"),
    "home-copy": page(MEMBERS),
    "sessions": page(MEMBERS),
    "session": page(MEMBERS, "{session}", after="{npc_roll}"),
    "session-markdown": page(MEMBERS, "{session}"),
    "name-session": tool(GM, "{session}", name="The toll", summary="They paid."),
    "choose-for-recap": button(GM, "{session}", is_kept="false"),
    "history-card": page(GM, "{secret_roll}"),
    "roll-dice": page(MEMBERS, "{roll}"),
    "fairness": page(MEMBERS, character="{ilse}"),
    "rules": page(MEMBERS),
    # Beyond the room
    "watch": page(ANYONE, "{watch_token}"),
    "watch-stream": page(ANYONE, "{watch_token}"),
    "watch-earlier": page(ANYONE, "{watch_token}", before="{roll}"),
    "watch-catch-up": page(ANYONE, "{watch_token}", after="{roll}"),
    "watch-handout": Route("{watch_token}", ANYONE, then="{poster}"),
    "watch-picture": Route("{watch_token}", ANYONE, then="{portrait}"),
    "watch-thumbnail": Route("{watch_token}", ANYONE, then="{portrait}"),
    "watch-link": page(GM),
    "make-watch-link": button(GM, after="end-watch-link"),
    "replace-watch-link": button(GM),
    "end-watch-link": button(GM),
    "connect-discord": button(GM, after="disconnect-discord", address=WEBHOOK),
    "test-discord": button(GM),
    "discord-chat": button(GM, chat="on"),
    "disconnect-discord": button(GM),
    "post-invitation": button(GM),
    "post-recap": button(GM, "{session}"),
    # Files
    "export-campaign": page(GM),
    "export-progress": page(GM),
    "download-export": page(GM),
    "import-campaign": tool(HOST, file="{campaign_file}"),
    "import-progress": page(ANYONE),
    "export-character": page(OWNER, "{ilse}"),
    "import-character": tool(MEMBERS, file="{character_file}", name="Wren"),
    "download-adventure": page(GM, scenes=["{next_scene}"]),
    "preview-adventure": tool(GM, file="{adventure_file}"),
    "bring-adventure": button(GM, file="{adventure_file}", stamp="{adventure_stamp}"),
    "accept-character": button(GM, "{arrival}"),
    "turn-back-character": button(OWNER, "{arrival}"),
}


def url_patterns(resolver=None, prefix=""):
    """Each pattern in the URLconf, with its whole route."""
    for pattern in (resolver or get_resolver()).url_patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from url_patterns(pattern, route)
        else:
            yield route, pattern


IN_A_CAMPAIGN = {pattern.name for route, pattern in url_patterns() if ":campaign>" in route}


def routes_of(campaign):
    return {n: r for n, r in ROUTES.items() if campaign.system == "d20" or not r.d20_only}
