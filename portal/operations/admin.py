from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from portal.frontier.models import Site, Url
from portal.operations.dashboard import site_actions, site_list, site_page, url_list, url_page
from portal.operations.permissions import VIEW

admin.site.site_header = admin.site.site_title = "Boréal"
admin.site.index_title = _("Dashboard")
admin.site.enable_nav_sidebar = False  # templates/admin/base_site.html has a menu


class OperatorAdmin(admin.ModelAdmin):
    """An entry of the admin's menu with screens of its own.

    Django's would count and sort a million rows, save every column, and load all that a deletion
    takes with it.
    """

    screens: list[tuple[str, Any, str]] = []

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [path(route, view(screen), name=name) for route, screen, name in self.screens]

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": request.user.has_perm(VIEW)}


@admin.register(Site)
class SiteAdmin(OperatorAdmin):
    screens = [
        ("", site_list.show, "frontier_site_changelist"),
        ("add/", site_page.add, "frontier_site_add"),
        ("act/", site_actions.act, "frontier_site_act"),
        ("delete/", site_actions.delete, "frontier_site_delete"),
        ("<int:site_id>/", site_page.show, "frontier_site_change"),
    ]


@admin.register(Url)
class UrlAdmin(OperatorAdmin):
    screens = [
        ("", url_list.show, "frontier_url_changelist"),
        ("inspect/", url_page.show, "frontier_url_inspect"),
        ("fetch/", url_page.fetch, "frontier_url_fetch"),
    ]
