"""What the apps put in a room: the kinds of feed entry, and the panels."""

FEED_KINDS = [
    "campaigns.feed.NOTICE",
    "checks.kinds.CHAT",
    "checks.kinds.CHECK",
    "checks.kinds.CONTEST",
    "checks.kinds.DICE",
    "checks.kinds.SPEND",
]

PANELS = [
    "campaigns.member_panels.KNOCKS",
    "campaigns.member_panels.MEMBERS",
    "campaigns.panels.NAME",
    "campaigns.panels.WAITING",
    "characters.panels.CAST",
    "characters.panels.NPCS",
    "characters.panels.PARTY",
    "characters.panels.SHEETS",
    "checks.panels.AUDIENCES",
    "checks.panels.PROMPTS",
    "checks.panels.QUEUE",
    "checks.panels.SCENE",
    "transfer.panels.ARRIVALS",
    "hosting.online.panels.TUNNEL",
]
