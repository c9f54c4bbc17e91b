"""The administrators' side of submissions: approving sites, and choosing the mode."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.core.exceptions import BadRequest, PermissionDenied
from django.db.models import Count, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import URLPattern, path
from django.utils.decorators import method_decorator
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from portal.frontier.models import Site
from portal.webmasters.models import PendingSite, Policy
from portal.webmasters.submitting import approval


class _ChangeOnly(admin.ModelAdmin):
    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(PendingSite)
class PendingSiteAdmin(_ChangeOnly):
    actions = ["approve", "reject"]
    list_display = ["address", "decision", "held", "created_at"]
    list_display_links = None
    ordering = ["created_at"]
    search_fields = ["scope"]
    fields = readonly_fields = ("start_url",)

    class Media:
        css = {"all": ["webmasters/admin.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[PendingSite]:
        sites = super().get_queryset(request).filter(status=Site.Status.PENDING)
        return sites.annotate(held=Count("held_urls"))

    def get_urls(self) -> list[URLPattern]:
        decide = self.admin_site.admin_view(self.decide)
        return [path("decide/", decide, name="webmasters_decide"), *super().get_urls()]

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        context = {"title": _("Sites awaiting approval"), "policy": Policy.current()}
        return super().changelist_view(request, context)

    @admin.display(description=_("site"), ordering="scope")
    def address(self, site: PendingSite) -> str:
        return format_html('<a href="{}" rel="noreferrer nofollow">{}</a>', site.start_url, site)

    @admin.display(description=_("submitted URLs"), ordering="held")
    def held(self, site: Any) -> int:
        return site.held

    @admin.display(description=_("decision"))
    def decision(self, site: PendingSite) -> str:
        return render_to_string("admin/webmasters/pendingsite/decision.html", {"site": site})

    @admin.action(description=_("Approve the selected sites"), permissions=["change"])
    def approve(self, request: HttpRequest, sites: QuerySet[PendingSite]) -> None:
        self._approve(request, [site.id for site in sites])

    @admin.action(description=_("Reject the selected sites"), permissions=["change"])
    def reject(self, request: HttpRequest, sites: QuerySet[PendingSite]) -> None:
        self._reject(request, [site.id for site in sites])

    @method_decorator(require_POST)
    def decide(self, request: HttpRequest) -> HttpResponse:
        """One of the buttons in a row."""
        if not self.has_change_permission(request):
            raise PermissionDenied
        act = self._approve if "approve" in request.POST else self._reject
        try:
            site_id = int(request.POST.get("approve") or request.POST.get("reject", ""))
        except ValueError:
            raise BadRequest from None
        act(request, [site.id for site in approval.pending().filter(id=site_id)])
        return redirect("admin:webmasters_pendingsite_changelist")

    def _approve(self, request: HttpRequest, site_ids: Collection[int]) -> None:
        count = approval.approve(site_ids)
        told = ngettext("%(count)d site approved.", "%(count)d sites approved.", count)
        self.message_user(request, told % {"count": count})

    def _reject(self, request: HttpRequest, site_ids: Collection[int]) -> None:
        count = approval.reject(site_ids)
        told = ngettext("%(count)d site rejected.", "%(count)d sites rejected.", count)
        self.message_user(request, told % {"count": count})


@admin.register(Policy)
class PolicyAdmin(_ChangeOnly):
    radio_fields = {"mode": admin.VERTICAL}

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is one policy, so its list is its form."""
        context = {"title": _("Submission mode"), "show_save_and_continue": False}
        return self.change_view(request, "1", extra_context=context)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> Policy:
        return Policy.current()
