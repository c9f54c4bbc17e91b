import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import portal.webmasters.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("frontier", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("folder", models.TextField()),
                (
                    "token",
                    models.CharField(default=portal.webmasters.models.new_token, max_length=32),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_proven", models.BooleanField(default=False)),
                ("seen_at", models.DateTimeField(null=True)),
                ("check_at", models.DateTimeField(db_index=True, null=True)),
                ("faults", models.JSONField(default=list)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="IndexNowKey",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("found_at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="OpenedSite",
            fields=[
                (
                    "site",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="frontier.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.SmallIntegerField(editable=False, primary_key=True, serialize=False)),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("approval", "With approval: a new site waits for an administrator"),
                            ("open", "Open: a new site is crawled at once, with a small budget"),
                            (
                                "closed",
                                "Closed: only proven owners can ask for visits, to sites already here",
                            ),
                        ],
                        default="approval",
                        max_length=10,
                        verbose_name="submissions",
                    ),
                ),
                (
                    "budget",
                    models.PositiveIntegerField(
                        default=100,
                        help_text="When open: the most URLs to take from a site that nobody approved.",
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="budget of a new site",
                    ),
                ),
                (
                    "most_sites",
                    models.PositiveIntegerField(
                        default=1000,
                        help_text="When open: past this number, new sites wait for approval again.",
                        verbose_name="most sites without approval",
                    ),
                ),
            ],
            options={
                "verbose_name": "submission mode",
                "verbose_name_plural": "submission mode",
                "default_permissions": ("change",),
            },
        ),
        migrations.CreateModel(
            name="Rejection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("scope", models.TextField()),
                ("host", models.CharField(db_index=True, max_length=255)),
                ("rejected_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Submission",
            fields=[
                (
                    "token",
                    models.CharField(
                        default=portal.webmasters.models.new_token,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                (
                    "created_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
                ("lines", models.JSONField()),
            ],
        ),
        migrations.CreateModel(
            name="PendingSite",
            fields=[],
            options={
                "verbose_name": "site awaiting approval",
                "verbose_name_plural": "sites awaiting approval",
                "proxy": True,
                "default_permissions": ("change",),
                "indexes": [],
                "constraints": [],
            },
            bases=("frontier.site",),
        ),
        migrations.CreateModel(
            name="LinkReport",
            fields=[
                (
                    "claim",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="webmasters.claim",
                    ),
                ),
                ("asked_at", models.DateTimeField()),
                ("made_at", models.DateTimeField(null=True)),
                ("broken", models.JSONField(default=list)),
                ("inbound", models.JSONField(default=list)),
            ],
        ),
        migrations.CreateModel(
            name="HeldUrl",
            fields=[
                ("id", models.BigIntegerField(primary_key=True, serialize=False)),
                ("address", models.TextField()),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("page", "Page"),
                            ("sitemap", "Sitemap"),
                            ("feed", "Feed"),
                            ("stylesheet", "Stylesheet"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "site",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="held_urls",
                        to="frontier.site",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="VisitRequest",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("url_id", models.BigIntegerField()),
                ("asker", models.CharField(max_length=10)),
                ("asked_at", models.DateTimeField()),
                (
                    "site",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="frontier.site",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["site", "asker", "asked_at"], name="visit_request_age")
                ],
            },
        ),
    ]
