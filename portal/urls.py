from django.contrib import admin
from django.urls import include, path

from portal.web.errors import handler400, handler403, handler404, handler500  # noqa: F401

admin.autodiscover()

urlpatterns = [
    path("", include("portal.search.urls")),
    path("", include("portal.web.urls")),
    path("", include("portal.review.urls")),
    path("", include("portal.webmasters.urls")),
    path("", include("portal.operations.urls")),
    path("admin/", admin.site.urls),
]
