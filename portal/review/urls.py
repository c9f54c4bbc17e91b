from django.urls import path

from portal.review import reports

urlpatterns = [
    path("report", reports.report, name="report"),
    path("report/sent", reports.report_sent, name="report-sent"),
]
