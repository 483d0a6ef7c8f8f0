from web.fields import Form, Keys


class SeenForm(Form):
    whispers = Keys()
