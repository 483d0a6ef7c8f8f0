"""Pictures in a file, as base64. Their thumbnails are made again on import."""

from collections import Counter
from collections.abc import Iterator

from django.db.models import QuerySet

from campaigns.files import Draft, Export, FileList, FileRows
from campaigns.models import Campaign
from pictures import limits
from pictures.converting import Converted, with_thumbnail
from pictures.lookup import all_pictures, latest_entry
from pictures.models import Picture
from web.faults import Fault, require, within
from web.values import Row


class PictureRow(Row, kw_only=True):
    id: str
    by_player: bool = False
    webp: bytes


class Pictures(FileList[PictureRow]):
    name, row, most, is_long = "pictures", PictureRow, 2 * limits.PICTURES, True
    cleared_at_once = 5

    def export(self, export: Export) -> Iterator[PictureRow]:
        for each in export.number(all_pictures(export.campaign).filter(unsaved_by=None)):
            webp = webp_of(export.campaign, each.key)
            yield PictureRow(id=export.id(Picture, each.pk), by_player=each.by_player, webp=webp)

    def load(self, draft: Draft, rows: FileRows[PictureRow]) -> None:
        used, after_entry = Counter[bool](), latest_entry(draft.campaign)
        for path, row in rows:
            with within(path):
                used[row.by_player] += len(row.webp)
                most = limits.share_in_bytes(by_player=row.by_player)
                problem = f"is past the limit of {most // 10**6} MB."
                require(used[row.by_player] <= most, "", problem)
                converted, named = checked(row.webp, "webp")._asdict(), Picture()
                draft.of(Picture).add(row.id, named)  # without its bytes, which would add up
            picture = Picture(campaign=draft.campaign, key=named.key, **converted)
            picture.by_player, picture.size = row.by_player, len(row.webp)
            picture.after_entry = after_entry
            draft.insert([picture])

    def to_clear(self, campaign_id: int) -> QuerySet[Picture]:
        return Picture.objects.filter(campaign=campaign_id)


PICTURES = Pictures()


def webp_of(campaign: Campaign, key: str) -> bytes:
    """Empty if there is no such picture."""
    return bytes(campaign.pictures.filter(key=key).values_list("whole", flat=True).first() or b"")


def checked(webp: bytes, path: str) -> Converted:
    try:
        return with_thumbnail(webp)
    except ValueError:
        side, most = limits.LARGEST
        wanted = f"a still WebP with no metadata, of at most {side} px a side and {most // 1000} KB"
        raise Fault(path, f"must be {wanted}.") from None
