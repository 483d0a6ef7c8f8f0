from campaigns.models import Campaign, Seat
from web.prepared import prepared


@prepared
def seats_named(campaign_id, *names, is_gm):
    return Seat.objects.filter(campaign_id=campaign_id, name__in=names, is_gm=is_gm)


@prepared
def campaign_with(key):
    return Campaign.objects.filter(key=key)


def test_each_call_has_its_own_values_and_shape(table):
    def found(*names, is_gm=False):
        return [seat.name for seat in seats_named(table.campaign.pk, *names, is_gm=is_gm)]

    assert found("Ana") == ["Ana"]
    assert found("Ben") == ["Ben"]
    assert found("GM", "Ben", "Ana") == ["Ana", "Ben"]
    assert found("GM", "Ben", "Ana", is_gm=True) == ["GM"]
    assert found("' OR '1'='1") == []


def test_no_result_is_kept_and_columns_are_read_as_the_orm_reads_them(table):
    campaign_with(table.campaign.key)
    Campaign.objects.update(house_rules=["round_down"], stressed=True)
    [campaign] = campaign_with(table.campaign.key)
    assert campaign.stressed is True
    assert (campaign.house_rules, campaign.created_at) == (
        ["round_down"],
        table.campaign.created_at,
    )
