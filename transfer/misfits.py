"""What msgspec says of a value that does not fit its type, in the words of our own refusals."""

import re

import msgspec

from web.faults import Fault

KINDS = {
    "int": "a whole number",
    "float": "a decimal number",
    "str": "text in quotation marks",
    "bool": "true or false",
    "array": "a list",
    "object": "a set of fields in { }",
    "datetime": "a time",
}
WRONG_KIND = re.compile(r"Expected `([^`]+)`, got `([^`]+)`")
A_TIME = "must be a time with its timezone, such as 2026-01-31T20:00:00Z."
WORDINGS = {
    r"Object missing required field `(.*)`": "needs the field “{}”.",
    r"Object contains unknown field `(.*)`": "has the unknown field “{}”.",
    r"Invalid (?:enum )?value '?(.*?)'?": "must not be “{}”, which Checkroom does not know.",
    r"Expected `\w+` of length >= 1": "must not be empty.",
    r"Expected `array` of length <= (\d+)": "has more than the limit of {}.",
    r"Expected `array` of length (\d+)(?:, got \d+)?": "must be a list of {}.",
    r"Expected `datetime` with .*|Invalid RFC3339 .*": A_TIME,
    r"(?:Number|Integer value) out of range": "is too large a number.",
}


def fault_of(error: msgspec.ValidationError) -> Fault:
    said, _, path = str(error).rpartition(" - at `")
    if not said:
        return Fault("", _reworded(str(error)))
    return Fault(path.partition("$")[2].strip(".`"), _reworded(said))


def _reworded(said: str) -> str:
    """What a value of `rules` says of its own range is in words already."""
    if found := WRONG_KIND.fullmatch(said):
        wanted = (KINDS.get(each, each) for each in found[1].split(" | ") if each != "null")
        return f"must be {' or '.join(wanted)}, not {KINDS.get(found[2], found[2])}."
    for pattern, wording in WORDINGS.items():
        if found := re.fullmatch(pattern, said, re.DOTALL):
            return wording.format(*found.groups())
    return f"{said}."
