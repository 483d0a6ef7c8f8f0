from collections.abc import Iterator

from campaigns import limits
from campaigns.files import Draft, Export, FileList, FileRows
from characters.models import Skill
from transfer.sheets import (
    SkillFields,
    check_skill,
)
from web.faults import Names, within
from web.values import fields_of, row_of


class SkillRow(SkillFields, kw_only=True):
    id: str


class Skills(FileList[SkillRow]):
    name, row, most, is_required = "skills", SkillRow, 1_000, True

    def export(self, export: Export) -> Iterator[SkillRow]:
        for skill in export.number(export.campaign.skills.all()):
            yield row_of(skill, SkillRow, id=export.id(Skill, skill.pk))

    def load(self, draft: Draft, rows: FileRows[SkillRow]) -> None:
        names, skills = Names(limits.SKILLS), draft.of(Skill)
        for path, row in rows:
            with within(path):
                check_skill(row, draft.campaign)
                names.take(row.name)
                skills.add(row.id, Skill(campaign=draft.campaign, **fields_of(row, but=("id",))))
        draft.insert(skills.all())


SKILLS = Skills()
