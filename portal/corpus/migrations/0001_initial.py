import django.db.models.deletion
from django.db import migrations, models

import portal.corpus.models.lexicon


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("frontier", "0001_initial"),
        ("runtime", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Anchor",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("target", models.BigIntegerField(db_index=True)),
                ("domain", models.CharField(max_length=255)),
                ("text", models.TextField()),
                ("pages", models.IntegerField()),
                ("holders", models.IntegerField(db_default=1)),
            ],
        ),
        migrations.CreateModel(
            name="Response",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("fetched_at", models.DateTimeField()),
                ("status", models.SmallIntegerField()),
                ("headers", models.JSONField()),
                ("problem", models.CharField(max_length=30)),
                ("detail", models.TextField()),
                ("ingested", models.BooleanField()),
                ("compressed", models.BinaryField()),
                (
                    "url",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="responses",
                        to="frontier.url",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Bucket",
            fields=[
                ("key", models.BigAutoField(primary_key=True, serialize=False)),
                ("pages", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Outlinks",
            fields=[
                (
                    "source",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="outlinks",
                        serialize=False,
                        to="frontier.url",
                    ),
                ),
                ("domain", models.CharField(max_length=255)),
                ("endorsed", models.BinaryField()),
                ("unendorsed", models.BinaryField()),
                ("anchors", models.BinaryField()),
                ("voting", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Page",
            fields=[
                (
                    "url",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="page",
                        serialize=False,
                        to="frontier.url",
                    ),
                ),
                ("address", models.TextField()),
                ("domain", models.CharField(max_length=255)),
                ("title", models.TextField()),
                ("language", models.CharField(max_length=8)),
                ("filetype", models.CharField(max_length=8)),
                ("word_count", models.IntegerField()),
                ("first_crawled_at", models.DateTimeField()),
                ("crawled_at", models.DateTimeField()),
                ("noarchive", models.BooleanField(db_default=False)),
                ("nosnippet", models.BooleanField(db_default=False)),
                ("canonical", models.BigIntegerField(null=True)),
                ("pagerank", models.FloatField(db_default=0)),
                ("popularity", models.FloatField(db_default=0)),
                (
                    "standing",
                    models.SmallIntegerField(
                        choices=[(0, "Good"), (1, "Flagged"), (2, "Banned")], db_default=0
                    ),
                ),
                (
                    "reach",
                    models.SmallIntegerField(
                        choices=[(0, "Everywhere"), (1, "Own Site"), (2, "Nowhere")], db_default=0
                    ),
                ),
                ("copies", models.IntegerField(db_default=0)),
                ("topics", models.BinaryField()),
                (
                    "response",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        to="corpus.response",
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pages",
                        to="frontier.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("packed", models.BinaryField()),
                ("can_wait", models.BooleanField()),
            ],
        ),
        migrations.CreateModel(
            name="Uncounted",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
            ],
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("page_id", models.BigIntegerField()),
                ("can_wait", models.BooleanField()),
                ("noted_at", models.DateTimeField()),
            ],
            options={
                "indexes": [models.Index(fields=["can_wait", "id"], name="change_order")],
            },
        ),
        migrations.CreateModel(
            name="PageText",
            fields=[
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="text",
                        serialize=False,
                        to="corpus.page",
                    ),
                ),
                ("digest", models.BigIntegerField()),
                ("packed", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="Word",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("folded", portal.corpus.models.lexicon.BytewiseTextField()),
                ("spelling", portal.corpus.models.lexicon.BytewiseTextField()),
                ("pages", models.IntegerField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("pages__gte", 200)),
                        fields=["folded", "spelling", "pages"],
                        name="word_on_200_pages",
                    ),
                    models.Index(
                        condition=models.Q(("pages__gte", 10)),
                        fields=["folded", "spelling", "pages"],
                        name="word_on_10_pages",
                    ),
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("folded", "spelling"), name="word_key")
                ],
            },
        ),
        migrations.CreateModel(
            name="Arrival",
            fields=[
                (
                    "response",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="corpus.response",
                    ),
                ),
                ("arrived_at", models.DateTimeField()),
                ("attempts", models.SmallIntegerField(db_default=0)),
                ("again", models.BooleanField(db_default=False)),
                (
                    "worker",
                    models.ForeignKey(
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="runtime.process",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Print",
            fields=[
                (
                    "page",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="print",
                        serialize=False,
                        to="corpus.page",
                    ),
                ),
                ("active", models.BooleanField()),
                ("group", models.BigIntegerField(null=True)),
                ("binds", models.BooleanField()),
                ("digest", models.BigIntegerField()),
                ("headline", models.SmallIntegerField()),
                ("site_last", models.BooleanField()),
                ("length", models.IntegerField()),
                ("sketch", models.BinaryField()),
                ("title", models.BinaryField()),
                ("vocabulary", models.BinaryField()),
                ("counts", models.BinaryField()),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("group__isnull", False)),
                        fields=["group", "page"],
                        name="print_group",
                    )
                ],
            },
        ),
        migrations.AddIndex(
            model_name="page",
            index=models.Index(
                condition=models.Q(("canonical__isnull", False)),
                fields=["canonical"],
                name="page_canonical",
            ),
        ),
        migrations.AddIndex(
            model_name="arrival",
            index=models.Index(fields=["again", "response"], name="arrival_order"),
        ),
    ]
