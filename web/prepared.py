"""For the queries of every roll or change: the ORM takes longer to write one than to run it.

This leans on the ORM's compiler, so it is only for a query that the benchmark's play runs. A test
finds every prepared query and holds it equal to the same query run by the ORM.
"""

from collections.abc import Callable, Sequence
from datetime import datetime
from functools import cache
from typing import Any, Generic, TypeVar

import msgspec
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Expression, JSONField, Model, QuerySet
from django.db.models.base import ModelState

M = TypeVar("M", bound=Model)


class _Blank(Expression):
    """Stands for an argument while the SQL is written."""

    def __init__(self, place: int) -> None:
        super().__init__()
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class _Statement(Generic[M]):
    """What the ORM works out before it runs a query: the SQL, and how to read each column."""

    def __init__(self, rows: QuerySet[M]) -> None:
        assert not rows.query.select_related, "only one model is filled"
        self.model, self.compiler = rows.model, rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = self.compiler.as_sql()
        columns: list[Any] = [column for column, _, _ in self.compiler.select]
        self.names = [column.target.attname for column in columns]
        self.converters = self.compiler.get_converters(columns)
        for at, column in enumerate(columns):
            if isinstance(column.target, JSONField):
                self.converters[at] = [_from_json], column

    def run(self, values: Sequence[Any]) -> list[M]:
        filled = [values[p.place] if isinstance(p, _Blank) else p for p in self.params]
        with connection.cursor() as cursor:
            cursor.execute(self.sql, filled)
            rows = self.compiler.apply_converters(cursor.fetchall(), self.converters)
        return [self._instance(row) for row in rows]

    def _instance(self, row: Sequence[Any]) -> M:
        """Filled as unpickling fills one. `from_db` is slower: it sets each field by itself."""
        instance = self.model.__new__(self.model)
        state = instance._state = ModelState()
        state.adding, state.db = False, DEFAULT_DB_ALIAS
        vars(instance).update(zip(self.names, row, strict=True))
        return instance


def _from_json(text: str | None, *_: Any) -> Any:
    return None if text is None else msgspec.json.decode(text)


class Prepared(Generic[M]):
    """Writes a query's SQL once. Every call still asks the database.

    Positional arguments are ids, keys and UTC times to filter by. Keywords may shape the query.
    """

    def __init__(self, build: Callable[..., QuerySet[M]]) -> None:
        self.build = build
        self._written = cache(self._write)

    def __call__(self, *values: int | str | datetime, **shape: int) -> list[M]:
        return self._written(len(values), **shape).run(values)

    def _write(self, count: int, **shape: int) -> _Statement[M]:
        return _Statement(self.build(*map(_Blank, range(count)), **shape))


def prepared(build: Callable[..., QuerySet[M]]) -> Prepared[M]:
    return Prepared(build)
