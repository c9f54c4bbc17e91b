from django.contrib import admin
from django.urls import include, path

admin.autodiscover()

urlpatterns = [
    path("", include("portal.search.urls")),
    path("", include("portal.web.urls")),
    path("", include("portal.review.urls")),
    path("", include("portal.webmasters.urls")),
    path("", include("portal.operations.urls")),
    path("admin/", admin.site.urls),
]
