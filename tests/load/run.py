from contextlib import AsyncExitStack

from tests.load import contenders


class Run(AsyncExitStack):
    """What the parts of one run share. Each server is started when it is first wanted."""

    def __init__(self, report, *, is_quick, only):
        super().__init__()
        self.report, self.is_quick, self.only = report, is_quick, only
        self._checkroom, self._references = None, []

    def scale(self, *, full, quick):
        return quick if self.is_quick else full

    async def rivals(self):
        """Checkroom, stock and the floor."""
        if not self._references:
            for contender in (contenders.stock, contenders.floor):
                self._references.append(await self.enter_async_context(contender()))
        return [await self.checkroom(), *self._references]

    async def checkroom(self):
        self._checkroom = self._checkroom or await self.enter_async_context(contenders.checkroom())
        return self._checkroom
