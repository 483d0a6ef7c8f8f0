"""The one way that a formula is refused."""


class NotationError(ValueError):
    """`position` indexes the text as given. It is the text's length when the end is missing.

    `instead` holds guesses at the whole formula that was meant. A guess may be refused in turn.
    """

    def __init__(self, message: str, position: int, instead: tuple[str, ...] = ()) -> None:
        super().__init__(message, position, instead)
        self.message = message
        self.position = position
        self.instead = instead

    def __str__(self) -> str:
        return self.message
