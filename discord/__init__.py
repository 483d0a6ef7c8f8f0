"""Posts a table's public rolls to a Discord webhook.

Play only writes to the database. `courier` wakes → `delivery` claims what comes next →
`api` sends it → `delivery` stores how that went
"""
