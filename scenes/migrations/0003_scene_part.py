from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("scenes", "0002_pictures_and_handouts")]

    operations = [
        migrations.AlterModelTable("Part", "scenes_part"),
        migrations.RenameModel("Part", "ScenePart"),
    ]
