from django.core.exceptions import ValidationError

from discord.address import Address, read_address
from web.fields import Form, Line


class ConnectForm(Form):
    address = Line(
        label="Webhook address",
        max_length=400,
        placeholder="https://discord.com/api/webhooks/…",
        help_text="In Discord: Edit Channel, Integrations, Webhooks, Copy Webhook URL.",
    )

    def clean_address(self) -> Address:
        address = read_address(self.cleaned_data["address"])
        if address is None:
            raise ValidationError(
                "That is not a Discord webhook’s address. One begins with "
                "discord.com/api/webhooks/ and goes on with a number and a long code."
            )
        return address
