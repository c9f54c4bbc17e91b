from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _

GROUP = "Reviewers"


class ReviewConfig(AppConfig):
    name = "portal.review"
    verbose_name = _("Review desk")

    def ready(self) -> None:
        post_migrate.connect(add_reviewers_group, sender=self)


def add_reviewers_group(app_config: AppConfig, using: str, **kwargs: Any) -> None:
    from django.contrib.auth.management import create_permissions
    from django.contrib.auth.models import Group, Permission

    create_permissions(app_config, using=using, verbosity=0)  # Django's own handler runs later
    group, created = Group.objects.using(using).get_or_create(name=GROUP)
    if created:
        permissions = Permission.objects.using(using).filter(content_type__app_label="review")
        group.permissions.add(permissions.get(codename="decide"))
