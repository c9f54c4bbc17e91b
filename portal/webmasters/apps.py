from django.apps import AppConfig
from django.utils.translation import gettext_lazy as _


class WebmastersConfig(AppConfig):
    name = "portal.webmasters"
    verbose_name = _("Submissions")
