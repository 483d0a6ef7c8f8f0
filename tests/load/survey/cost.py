from msgspec import Struct

PLAIN_ROLL = "a plain roll"


class Cost(Struct, kw_only=True):
    seconds: float
    """Of the processor, with the frames that follow."""
    request_seconds: float = 0
    """Without them. For a POST, the writer is held for no longer."""
    size: int
    """The bytes of the answer, the frames and any file that is read or written, unpacked."""
    queries: int
    is_write: bool = False
    moves_a_file: bool = False
    problem: str = ""
