from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import URLPattern, path

from portal.review.desk import acting, dossier, history, queue
from portal.review.models import PERMISSION, Case, Decision


class DeskAdmin(admin.ModelAdmin):
    """An entry of the admin's menu whose screens are the desk's own."""

    screens: list[tuple[str, Any, str]] = []

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        return [path(route, view(screen), name=name) for route, screen, name in self.screens]

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(PERMISSION)

    def get_model_perms(self, request: HttpRequest) -> dict[str, bool]:
        return {"view": self.has_module_permission(request)}


@admin.register(Case)
class CaseAdmin(DeskAdmin):
    screens = [
        ("", queue.show, "review_case_changelist"),
        ("decide/", acting.decide, "review_decide"),
        ("<int:subject_id>/", dossier.show, "review_case"),
    ]


@admin.register(Decision)
class DecisionAdmin(DeskAdmin):
    screens = [
        ("", history.show, "review_decision_changelist"),
        ("<int:decision_id>/undo/", acting.undo, "review_undo"),
    ]
