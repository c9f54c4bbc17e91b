from django.urls import path
from django.views.i18n import set_language

from portal.web import views
from portal.web.preferences import from_own_pages

urlpatterns = [
    path("bot", views.bot, name="bot"),
    path("language", from_own_pages(set_language), name="set_language"),
    path("robots.txt", views.robots),
    path("favicon.ico", views.favicon),
]
