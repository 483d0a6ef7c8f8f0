"""Finding the member whom a page names."""

from django.shortcuts import get_object_or_404

from campaigns.models import Campaign, Seat


def find_member(campaign: Campaign, key: str) -> Seat:
    return get_object_or_404(campaign.seats.at_table(), key=key)


def find_player(campaign: Campaign, key: str) -> Seat:
    return get_object_or_404(campaign.seats.at_table(), key=key, is_gm=False)
