import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("frontier", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Chore",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("delete", "Delete"),
                            ("recrawl", "Recrawl"),
                            ("patterns", "Apply Patterns"),
                            ("links", "Find Links"),
                        ],
                        max_length=10,
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                (
                    "site",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="chores",
                        to="frontier.site",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(models.F("site"), models.F("kind"), name="chore_key")
                ],
            },
        ),
    ]
