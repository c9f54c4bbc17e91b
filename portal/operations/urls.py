from django.contrib import admin
from django.urls import path

from portal.operations.dashboard import home
from portal.operations.monitoring import health, metrics

urlpatterns = [
    path("admin/", admin.site.admin_view(home.show)),  # in place of the admin's own index
    path("healthz", health.healthz, name="healthz"),
    path("metrics", metrics.metrics, name="metrics"),
]
