import datetime

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("runtime", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="RobotsFile",
            fields=[
                ("origin", models.CharField(max_length=300, primary_key=True, serialize=False)),
                ("host", models.CharField(db_index=True, max_length=255)),
                ("content", models.TextField()),
                ("expires_at", models.DateTimeField(db_index=True)),
            ],
        ),
        migrations.CreateModel(
            name="Host",
            fields=[
                ("name", models.CharField(max_length=255, primary_key=True, serialize=False)),
                ("quiet_until", models.DateTimeField()),
                ("latency", models.FloatField(db_default=0)),
                (
                    "crawler",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        to="runtime.process",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Site",
            fields=[
                ("id", models.BigIntegerField(editable=False, primary_key=True, serialize=False)),
                ("scope", models.TextField(editable=False, verbose_name="site")),
                ("start_url", models.TextField(verbose_name="start URL")),
                ("host", models.CharField(db_index=True, editable=False, max_length=255)),
                (
                    "domain",
                    models.CharField(
                        db_index=True, editable=False, max_length=255, verbose_name="domain"
                    ),
                ),
                ("bucket", models.SmallIntegerField(editable=False)),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("operator", "Named by the operator"),
                            ("submitted", "Submitted"),
                            ("discovered", "Found through a link"),
                            ("ingested", "Loaded from a file"),
                        ],
                        max_length=10,
                        verbose_name="source",
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("active", "Crawled"),
                            ("paused", "Paused"),
                            ("pending", "Awaiting approval"),
                            ("archive", "Never fetched"),
                            ("banned", "Banned"),
                            ("deleting", "Being deleted"),
                        ],
                        default="active",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                ("status_before_ban", models.CharField(blank=True, editable=False, max_length=10)),
                (
                    "created_at",
                    models.DateTimeField(
                        db_index=True,
                        default=django.utils.timezone.now,
                        editable=False,
                        verbose_name="added",
                    ),
                ),
                (
                    "budget",
                    models.PositiveIntegerField(
                        default=250000,
                        help_text="The most URLs to take from this site.",
                        verbose_name="budget",
                    ),
                ),
                (
                    "delay",
                    models.FloatField(
                        default=1.0,
                        help_text="The least seconds between two requests. A longer Crawl-delay wins.",
                        validators=[
                            django.core.validators.MinValueValidator(0),
                            django.core.validators.MaxValueValidator(86400.0),
                        ],
                        verbose_name="pause",
                    ),
                ),
                (
                    "owner_delay",
                    models.FloatField(default=0, verbose_name="pause asked by the owner"),
                ),
                (
                    "include",
                    models.TextField(
                        blank=True,
                        help_text="Crawl only these paths: one on each line, with * and $ as in robots.txt.",
                        verbose_name="include",
                    ),
                ),
                (
                    "exclude",
                    models.TextField(
                        blank=True,
                        help_text="Never crawl these paths: one on each line, with * and $ as in robots.txt.",
                        verbose_name="exclude",
                    ),
                ),
                (
                    "follow_external",
                    models.BooleanField(default=False, verbose_name="follow links to other sites"),
                ),
                ("private_addresses", models.JSONField(default=list, editable=False)),
                ("admitted", models.PositiveIntegerField(default=0, editable=False)),
                ("doubtful", models.PositiveIntegerField(default=0, editable=False)),
                ("over_budget", models.BooleanField(default=False, editable=False)),
                ("due_at", models.DateTimeField(editable=False, null=True)),
                (
                    "put_off_until",
                    models.DateTimeField(
                        default=datetime.datetime(1970, 1, 1, 0, 0, tzinfo=datetime.UTC),
                        editable=False,
                    ),
                ),
                ("put_off_reason", models.CharField(blank=True, editable=False, max_length=30)),
                ("put_off_detail", models.TextField(blank=True, editable=False)),
                ("failures", models.PositiveSmallIntegerField(default=0, editable=False)),
                (
                    "mirror_of",
                    models.ForeignKey(
                        editable=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="mirrors",
                        to="frontier.site",
                    ),
                ),
            ],
            options={
                "verbose_name": "site",
                "verbose_name_plural": "sites",
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                (
                    "process",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        serialize=False,
                        to="runtime.process",
                    ),
                ),
                ("delay", models.FloatField(null=True)),
                ("follow_external", models.BooleanField(default=False)),
                ("pages_left", models.IntegerField(null=True)),
                ("sites", models.ManyToManyField(related_name="runs", to="frontier.site")),
            ],
        ),
        migrations.CreateModel(
            name="Url",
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
                        db_default="page",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("unknown", "Unknown"),
                            ("queued", "Queued"),
                            ("indexed", "Indexed"),
                            ("duplicate", "Duplicate"),
                            ("redirect", "Redirect"),
                            ("robots", "Blocked by robots.txt"),
                            ("noindex", "Marked noindex"),
                            ("gone", "Gone"),
                            ("error", "Error"),
                            ("unsupported", "Unsupported"),
                            ("refused", "Refused"),
                            ("banned", "Banned"),
                        ],
                        db_default="queued",
                        max_length=12,
                    ),
                ),
                ("reason", models.CharField(db_default="", max_length=30)),
                ("detail", models.TextField(db_default="")),
                ("target", models.BigIntegerField(null=True)),
                ("admitted", models.BooleanField(db_default=True)),
                ("depth", models.IntegerField(db_default=0)),
                ("inlinks", models.IntegerField(db_default=0)),
                ("due_at", models.DateTimeField(null=True)),
                ("visited_at", models.DateTimeField(null=True)),
                ("failures", models.SmallIntegerField(db_default=0)),
                ("etag", models.TextField(db_default="")),
                ("last_modified", models.TextField(db_default="")),
                ("changes_seen", models.FloatField(db_default=0)),
                ("seconds_watched", models.FloatField(db_default=0)),
                (
                    "site",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="urls",
                        to="frontier.site",
                    ),
                ),
            ],
            options={
                "verbose_name": "URL",
                "verbose_name_plural": "URLs",
            },
        ),
        migrations.CreateModel(
            name="VisitCount",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("hour", models.DateTimeField()),
                (
                    "answer",
                    models.CharField(
                        choices=[
                            ("ok", "Fetched"),
                            ("unchanged", "Not modified"),
                            ("redirect", "Redirect"),
                            ("4xx", "Not found or refused"),
                            ("5xx", "Server error"),
                            ("none", "No answer"),
                        ],
                        max_length=10,
                    ),
                ),
                ("count", models.IntegerField()),
                (
                    "site",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visit_counts",
                        to="frontier.site",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="site",
            index=models.Index(fields=["status", "due_at"], name="site_due"),
        ),
        migrations.AddIndex(
            model_name="url",
            index=models.Index(
                condition=models.Q(("due_at__isnull", False)),
                fields=["site", "due_at", "depth", "-inlinks"],
                name="url_due",
            ),
        ),
        migrations.AddIndex(
            model_name="url",
            index=models.Index(fields=["site", "kind", "state"], name="url_state"),
        ),
        migrations.AddIndex(
            model_name="url",
            index=models.Index(fields=["kind", "state"], name="url_tally"),
        ),
        migrations.AddIndex(
            model_name="url",
            index=models.Index(
                condition=models.Q(("target__isnull", False)), fields=["target"], name="url_target"
            ),
        ),
        migrations.AddIndex(
            model_name="visitcount",
            index=models.Index(fields=["hour", "answer", "count"], name="visit_count_totals"),
        ),
        migrations.AddConstraint(
            model_name="visitcount",
            constraint=models.UniqueConstraint(
                models.F("site"), models.F("hour"), models.F("answer"), name="visit_count_key"
            ),
        ),
    ]
