class Refused(Exception):
    """The table says no. Nothing has changed, and each message is fit to show to the user."""

    def __init__(self, message: str, field: str = "", *, position: int | None = None) -> None:
        super().__init__(message)
        self.messages = {field: message}
        self.position = position
        self.buttons: dict[str, dict[str, str]] = {}
        """Ways on, by label. Each posts its values to the address that refused."""


class NotAllowed(Refused):
    """The seat asked for something that is another's to do."""


class AlreadyDone(Exception):
    """This very submission succeeded before, so the repeat gets the same answer."""
