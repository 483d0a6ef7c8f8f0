"""What the apps put in a room and in its file. A game system brings its own, as parts."""

FEED_KINDS = [
    "checks.kinds.CHECK",
    "checks.moves.kinds.MOVE",
    "checks.free_dice.DICE",
    "checks.moves.kinds.APPLIED",
    "characters.falls.FALLS",
    "turns.card.ORDER_ROLL",
    "scenes.heading.HEADING",
    "campaigns.chat.CHAT",
    "checks.whispers.kind.WHISPER",
    "campaigns.notices.NOTICE",
    "campaigns.notices.ANNOUNCEMENT",
]

# In the order of the file: a row may name anything in an earlier list.
FILE_LISTS = [
    "transfer.lists.seats.SEATS",
    "transfer.lists.skills.SKILLS",
    "transfer.lists.characters.CHARACTERS",
    "checks.moves.files.MOVES",
    "characters.vitals_files.COUNTERS",
    "characters.vitals_files.CONDITIONS",
    "characters.vitals_files.STARTING_COUNTERS",
    "characters.vitals_files.USED_CONDITIONS",
    "transfer.lists.entries.ENTRIES",
    "transfer.lists.ledger.LEDGER",
    "checks.seat_files.SEAT_CHOICES",
    "history.recap.files.SESSION_NAMES",
    "checks.calls.files.CALLS",
    "scenes.files.SCENES",
    "cast.files.ORIGINS",
    "turns.files.TURN_ORDER",
]

PANELS = [
    "campaigns.bar_panels.NAME",
    "campaigns.bar_panels.WAITING",
    "campaigns.member_panels.KNOCKS",
    "campaigns.member_panels.MEMBERS",
    "cast.panels.STAMP",
    "characters.panels.CAST",
    "characters.panels.SHEETS",
    "checks.panels.AUDIENCES",
    "checks.panels.PROMPTS",
    "checks.panels.QUEUE",
    "checks.panels.SCENE",
    "checks.roller_stamp.FORMS",
    "checks.roller_stamp.ODDS",
    "checks.whispers.panels.RECIPIENTS",
    "turns.panels.NPCS",
    "turns.panels.ORDER",
    "turns.panels.PARTY",
    "turns.panels.TURN",
    "scenes.panels.PREPARATION",
    "scenes.panels.RUNNING",
    "scenes.panels.SCENES",
    "transfer.panels.ARRIVALS",
    "discord.panels.STAMP",
    "hosting.online.panels.TUNNEL",
]

# What fills each `{% slot %}`: how a page shows something of an app above its own.
SLOTS = {
    "home-alert": "hosting/home_alert.html",
    "home-backups": "hosting/home_backups.html",
    "home-online": "hosting/online/card.html",
    "invitation": "hosting/online/invitation.html",
    "post-elsewhere": "discord/post.html",
    "reach": "hosting/online/reach_alone.html",
    "settings-discord": "discord/settings.html",
    "sheet-moves": "checks/moves/list.html",
    "watch-link": "watchers/link.html",
}
