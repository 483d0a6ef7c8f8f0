from typing import Any

from checks.systems import CallForm, system_of
from pictures.forms import PictureField
from rules.limits import Limits
from scenes.actions.preparing import written_on
from scenes.limits import SCENES
from scenes.lookup import cast_of, find_scene
from scenes.models import ReadyCall, Scene
from web.edits import EditForm
from web.fields import Choices, Form, Line, Name, Note, Number, Tick

PLACES = Limits(1, SCENES)


class NameForm(Form):
    name = Name()


class CastingForm(NameForm):
    unless_found = Tick()


class ScenePlaceForm(Form):
    place = Number(PLACES, required=True)


class PartForm(Form):
    npc = Line()


class SceneForm(EditForm):
    name = Name(label="Name", help_text="Only you see it.")
    title = Name(
        label="Public title (optional)",
        required=False,
        help_text="It heads the feed for everyone when the scene starts.",
    )
    picture = PictureField("banner", help_text="Everyone sees it when the scene starts.")
    note = Note(label="Your note")
    handouts = Choices(
        label="Handouts", required=False, help_text="Each is one tap while the scene runs."
    )
    stressed = Tick(label="Stressed: passive scores are off")
    place = Number(PLACES, required=True, label="Place in the list")

    def __init__(self, scene: Scene) -> None:
        super().__init__(initial=written_on(scene), auto_id="scene-%s")
        if not scene.campaign.game.stress_news:
            del self.fields["stressed"]
        self.offer_or_drop("handouts", scene.campaign.handouts.values_list("key", "title"))


def ready_call_form(call: ReadyCall, data: Any = None) -> CallForm:
    """The system's own form for a call, with a name, and with the scene's NPCs as targets."""
    campaign = call.scene.campaign
    form = system_of(campaign).call_form(campaign, data)
    form.fields["name"] = Name(
        label="On your button (optional)", required=False, placeholder="Spot the ropes"
    )
    rollers = form.fields["characters"]
    rollers.required, rollers.help_text = False, "Tick nobody to call the whole party."
    form.initial["characters"] = []
    form.offer_targets(cast_of(find_scene(campaign, call.scene.key)))
    if call.pk:
        form.show(call.attempt)
        form.initial["name"] = call.name
        form.initial["characters"] = [character.key for character in call.rollers.all()]
        if call.target and not call.target.removed:
            form.offer_targets([call.target])
    return form
