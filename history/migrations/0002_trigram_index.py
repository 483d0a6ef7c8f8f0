from contextlib import suppress

from django.apps.registry import Apps
from django.db import DatabaseError, migrations, transaction
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

SQLITE = [
    # The text is folded already. Without positions, the index is a fraction of the size.
    """CREATE VIRTUAL TABLE history_trigrams USING fts5(
        players, gm, content='history_words', content_rowid='entry_id',
        tokenize='trigram case_sensitive 1', detail='column', columnsize=0
    )""",
    """CREATE TRIGGER history_words_added AFTER INSERT ON history_words BEGIN
        INSERT INTO history_trigrams(rowid, players, gm) VALUES (new.entry_id, new.players, new.gm);
    END""",
    """CREATE TRIGGER history_words_deleted AFTER DELETE ON history_words BEGIN
        INSERT INTO history_trigrams(history_trigrams, rowid, players, gm)
        VALUES ('delete', old.entry_id, old.players, old.gm);
    END""",
]
POSTGRESQL = [
    "CREATE EXTENSION IF NOT EXISTS pg_trgm",
    "CREATE INDEX history_trigrams ON history_words USING gin (players gin_trgm_ops, gm gin_trgm_ops)",
]


def add_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        for statement in SQLITE:
            editor.execute(statement)
        return
    # A database's owner may add pg_trgm. For anyone else, a search scans the folded text.
    with suppress(DatabaseError), transaction.atomic(editor.connection.alias):
        for statement in POSTGRESQL:
            editor.execute(statement)


def drop_index(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "sqlite":
        editor.execute("DROP TRIGGER history_words_added")
        editor.execute("DROP TRIGGER history_words_deleted")
        editor.execute("DROP TABLE history_trigrams")
    else:
        editor.execute("DROP INDEX IF EXISTS history_trigrams")


class Migration(migrations.Migration):
    dependencies = [("history", "0001_initial")]
    operations = [migrations.RunPython(add_index, drop_index)]
