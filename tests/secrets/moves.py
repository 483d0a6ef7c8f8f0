"""What people do at the table, each as the one request that their page would send."""

from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from characters.systems import rules_of
from checks.models import CalledRoll
from rules import d20, roll_under
from systems.d20.models import Side

NO_SUCH_KEY = "0123456789abcdef"


def roll(table, person, character, name, **terms):
    person.do("roll", character, pick=table.pick(name), **terms)


def call(table, name, *characters, **terms):
    table.gm.do("call-roll", pick=table.pick(name), characters=[c.key for c in characters], **terms)


def called(character):
    return CalledRoll.objects.filter(character=character).latest("pk")


def request_of(character):
    return character.campaign.approvals.filter(character=character).latest("pk")


def offer(table, character, fee, **terms):
    request = request_of(character)
    table.gm.do("offer", request, revision=request.revision, fee=fee, **terms)


def accept(person, character):
    request = request_of(character)
    person.do("accept", request, revision=request.revision, price=request.price)


def side_of(character):
    return Side.objects.filter(character=character).latest("pk")


def lock(table, person, character, name, **terms):
    person.do("lock", side_of(character), pick=table.pick(name), **terms)


def newest_character(table):
    return table.campaign.characters.latest("pk")


def upload(content):
    return SimpleUploadedFile("upload.json", content)


def bring(person, character, name):
    """Imports a copy of their character, which then waits for the GM."""
    file = upload(person.page("export-character", character).getvalue())
    person.do("import-character", file=file, name=name)
    return person.seat.arrivals.latest("pk")


def every_score(score):
    return {ability.lower(): score for ability in (*d20.ABILITIES, *roll_under.ABILITIES)}


def sheet_fields(character, **changes):
    """The sheet's form as it stands, in either system."""
    character = Character.objects.get(pk=character.pk)
    abilities = rules_of(character.campaign).sheet_form.abilities
    return {
        "name": character.name,
        **{ability.lower(): character.scores.get(ability, "") for ability in abilities},
        "level": character.level,
        "sd_max": character.sd_max,
        "proficient": character.proficient,
        "disciplines": list(character.training),
        **{f"ranks-{key}": ranks for key, ranks in character.training.items()},
        **changes,
    }


def rewrite(person, character, /, **changes):
    person.do("edit-sheet", character, **sheet_fields(character, **changes))
