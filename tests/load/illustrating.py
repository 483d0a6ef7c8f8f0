"""Gives a campaign a portrait for each character, and a map as its last handout."""

from PIL import Image

from handouts.actions import show_to_everyone
from pictures.actions import take_picture
from pictures.converting import with_thumbnail
from tests.pictures.drawn import encoded


def illustrate(gm):
    campaign = gm.campaign
    for character in campaign.characters.all():
        character.picture = _picture(gm, (512, 512))
        character.save(update_fields=["picture"])
    handout = campaign.handouts.create(title="The ford", picture=_picture(gm, (1600, 1200)))
    show_to_everyone(gm, handout.key)


def _picture(gm, size):
    """Grainy, or it would pack to nothing."""
    grain = Image.effect_noise((size[0] // 4, size[1] // 4), 20).resize(size).convert("RGB")
    return take_picture(gm, with_thumbnail(encoded(grain, "WEBP"))).key
