"""Where a person finds each form that acts. A URL that takes a POST needs a row here.

What they type is the URL's `form` in `tests/secrets/routes.py`, unless the row says otherwise.
"""

from dataclasses import dataclass

from hosting.online.tunnel import Status

# What does a form's deed a second time, each with all that come before it.
NOTHING = 0
FRESH_PAGE = 1  # a tap on a page that shows the first
ANY_TAP = 2  # also a tap in a stale tab, since a second roll is a second roll
RETRY = 3  # even a retry, which must then be harmless

ONLINE = Status("online", "table.localhost")


@dataclass(frozen=True)
class Form:
    who: str = "gm"
    page: str = "room"
    tool: str = ""
    """The URL that draws it in the drawer."""
    repeats: int = NOTHING
    fields: dict | None = None
    first: tuple[str, ...] = ()
    """URLs that the GM must post to, for it to appear."""
    sharing: dict | None = None
    """How the server is being shared, for the host's switches."""
    of: str = ""
    """Whose page it is, if not the usual one's."""


NOT_FORMS = {
    "healthz",  # it changes nothing
    "doorstep",  # the page asks by itself whether the door has opened
    # These only redraw. They are posts because their ticks would not fit in an address.
    "search-cast",
    "preview-roster",
    # A pick is stored as it is made, and the last one stands.
    "choose-character",
    "choose-audience",
    "discord-chat",
    # These need a file. tests/browser/test_pictures.py takes them through a bad link.
    "upload-picture",
    "portrait",
    # So do these, and the same file twice adds nothing. See tests/browser/test_adventures.py.
    "preview-adventure",
    "bring-adventure",
}

# What cannot be undone.
ASK_FIRST = {
    *("new-invitation", "close-invitation", "replace-watch-link", "end-watch-link"),
    *("sign-out-hosts", "sign-out-devices", "sign-out-member", "promote", "disconnect-discord"),
    *("remove-character", "remove-counter", "remove-skill", "remove-move", "give-back"),
    *("remove-scene", "reset-scene", "remove-ready-call", "end-fight", "reveal", "reveal-numbers"),
}

FORMS = {
    # The ways in
    "make-campaign": Form("host", "home", repeats=ANY_TAP),
    "switch-seat": Form("player", "home"),
    "recover-gm-seat": Form("host", "home"),
    "sign-out-hosts": Form("host", "home", repeats=RETRY),  # the same others are signed out
    "host-link": Form("stranger", "host-link"),
    "seat-link": Form("stranger", "seat-link"),
    "join": Form("stranger", "join"),
    "knock": Form("stranger", "join"),
    # Going online
    "go-online": Form("host", "home", sharing={}),
    "go-offline": Form("host", "home", sharing={"status": ONLINE}),
    "choose-network": Form("host", "home", sharing={}, repeats=FRESH_PAGE),
    "invitation-sent": Form(sharing={"status": ONLINE, "has_moved": True}),
    # Members and settings
    "give-seat-link": Form(page="members", repeats=RETRY),  # the lost link is not kept
    "sign-out-devices": Form("player", "members", repeats=ANY_TAP),
    "sign-out-member": Form(page="members", repeats=ANY_TAP),
    "rename-member": Form("player", "members", tool="rename-member"),
    "remove-member": Form(page="members", tool="remove-member"),
    "promote": Form(page="members"),
    "demote": Form(page="members"),
    "new-invitation": Form(page="members", repeats=ANY_TAP),
    "close-invitation": Form(page="members"),
    "admit": Form(),
    "turn-away": Form(),
    "change-settings": Form(page="settings"),
    "archive": Form(page="settings"),
    "unarchive": Form(page="settings"),
    "delete-campaign": Form(page="settings"),
    # Beyond the room
    "make-watch-link": Form(page="members"),
    "replace-watch-link": Form(page="members", repeats=ANY_TAP),
    "end-watch-link": Form(page="members"),
    "connect-discord": Form(page="settings"),
    "test-discord": Form(page="settings"),
    "disconnect-discord": Form(page="settings"),
    "post-recap": Form(page="session"),
    "post-invitation": Form(page="members", sharing={"status": ONLINE}),
    "name-session": Form(page="name-session"),
    "choose-for-recap": Form(page="name-session", repeats=ANY_TAP),
    # Characters
    "new-character": Form("player", "new-character"),
    "edit-sheet": Form("player", "edit-sheet"),
    "add-counter": Form("player", tool="vitals"),
    "change-counter": Form("player", tool="vitals", repeats=ANY_TAP),
    "edit-counter": Form("player", tool="vitals", fields={"maximum": 12}),
    "put-counter-first": Form("player", tool="vitals", repeats=FRESH_PAGE),
    "remove-counter": Form("player", tool="vitals", repeats=FRESH_PAGE),
    "starting-counters": Form(page="settings", tool="starting-counters"),
    "remove-starting-counter": Form(page="settings", tool="starting-counters"),
    "add-condition": Form("player", tool="vitals", repeats=ANY_TAP),
    "remove-condition": Form("player", tool="vitals"),
    "forget-condition": Form(tool="vitals"),
    "claim": Form("player", "cast"),
    "give-back": Form("player", "edit-sheet"),
    "hand-over": Form(page="edit-sheet"),
    "remove-character": Form("player", "edit-sheet"),
    "make-npc": Form(),
    "duplicate-npc": Form(repeats=ANY_TAP),
    "dismiss-npc": Form(),
    "on-stage": Form(),
    "off-stage": Form(),
    "open-sheet": Form(),
    "close-sheet": Form(),
    "rest": Form(tool="rest", repeats=ANY_TAP),
    "restore-sd": Form(tool="rest", repeats=ANY_TAP, first=("take-sd",) * 2),
    "take-sd": Form(tool="rest", repeats=ANY_TAP),
    "raise-level": Form(tool="raise-level", repeats=FRESH_PAGE),
    "choose-later": Form("player", first=("raise-level",) * 5),
    "new-skill": Form(page="skills", tool="new-skill"),
    "change-skill": Form(page="skills", tool="change-skill"),
    "remove-skill": Form(page="skills", tool="change-skill"),
    # The whole cast
    "change-npcs": Form(page="cast"),
    "read-roster": Form(page="read-roster", repeats=ANY_TAP),
    "save-roster": Form(page="preview-roster"),
    "notes": Form("player", "sheet", tool="notes"),
    # Scenes
    "make-scene": Form(page="scenes"),
    "save-stage": Form(page="scenes"),
    "scene": Form(page="scene"),
    "start-scene": Form(page="scenes"),
    "end-scene": Form(tool="choose-scene", first=("start-scene", "end-scene")),
    "reset-scene": Form(tool="choose-scene", repeats=ANY_TAP),
    "copy-scene": Form(page="scene", repeats=ANY_TAP),
    "move-scene": Form(page="scenes", repeats=FRESH_PAGE),
    "remove-scene": Form(page="scene"),
    "cast-by-name": Form(page="scene"),
    "cast-in-scene": Form(page="scene", repeats=FRESH_PAGE),
    "wait-in-wings": Form(page="scene", repeats=FRESH_PAGE),
    "start-on-stage": Form(page="scene", first=("wait-in-wings",)),
    "drop-from-scene": Form(page="scene", repeats=FRESH_PAGE),
    "new-ready-call": Form(page="scene", tool="new-ready-call", repeats=ANY_TAP),
    "change-ready-call": Form(page="scene", tool="change-ready-call"),
    "make-ready-call": Form(first=("start-scene",)),
    "remove-ready-call": Form(page="scene"),
    # Handouts and pictures
    "new-handout": Form(page="new-handout", repeats=FRESH_PAGE),
    "handout": Form(page="handout"),
    "show-to-everyone": Form(page="handouts", tool="choose-readers", repeats=FRESH_PAGE),
    "show-to-players": Form(page="handouts", tool="choose-readers"),
    "take-back": Form(page="handouts", tool="choose-readers"),
    "remove-handout": Form(page="handout"),
    "remove-picture": Form(page="pictures"),
    # Rolling
    "send-line": Form("player", repeats=ANY_TAP),
    "whispers-seen": Form("player"),
    "roll": Form("player", repeats=ANY_TAP, fields={}),
    "roll-again": Form(repeats=ANY_TAP),
    "one-off": Form(tool="one-off", repeats=ANY_TAP),
    "spend": Form("player", tool="spend", repeats=ANY_TAP),
    "new-move": Form("player", "edit-sheet", tool="new-move"),
    "edit-move": Form("player", "edit-sheet", tool="edit-move"),
    "remove-move": Form("player", "edit-sheet", tool="edit-move", repeats=FRESH_PAGE),
    "share-move": Form(page="edit-sheet", of="{lurker}"),
    "order-moves": Form("player", "edit-sheet", repeats=FRESH_PAGE),
    "roll-move": Form("player", repeats=ANY_TAP),
    "apply": Form("player", tool="apply"),
    "undo-apply": Form("player"),
    "stress": Form(),
    "calm": Form(),
    "void": Form(),
    "undo-void": Form(),
    "correct": Form(tool="correct"),
    "reveal": Form(),
    "reveal-numbers": Form(),
    # Requests and contests
    "offer": Form(repeats=FRESH_PAGE),
    "waive": Form(),
    "decline": Form(),
    "accept": Form("player"),
    "withdraw": Form("player"),
    "agree": Form("other"),
    "disagree": Form("other"),
    "name-contest": Form(tool="name-contest", repeats=ANY_TAP),
    "repeat-contest": Form(),
    "lock": Form("player"),
    "unlock": Form("player"),
    "leave-contest": Form("player"),
    # Called rolls
    "call-roll": Form(tool="call-roll", repeats=ANY_TAP),
    "passive-check": Form(tool="passive-check", repeats=ANY_TAP),
    "answer-call": Form("player"),
    "waive-called-roll": Form(),
    "skip-called-roll": Form(),
    "call-again": Form(),
    "give-call-score": Form(),
    "repeat-call": Form(),
    "end-call": Form(),
    # The turn order
    "start-fight": Form(tool="turn-order"),
    "end-fight": Form(tool="turn-order"),
    "next-turn": Form("player"),
    "previous-turn": Form(first=("start-fight",)),
    "jump-to-turn": Form(tool="turn-order"),
    "add-to-order": Form(),
    "move-in-order": Form(tool="turn-order"),
    "remove-from-order": Form(tool="turn-order"),
    # Files
    "import-campaign": Form("host", "import-campaign", repeats=ANY_TAP),
    "import-character": Form("player", "import-character"),
    "accept-character": Form(),
    "turn-back-character": Form(),
}
