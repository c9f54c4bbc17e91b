from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import RedirectView

from portal.webmasters import accounts
from portal.webmasters.console import appeals, audience, claims, crawling, inspecting, links, pages
from portal.webmasters.console.access import signed_in
from portal.webmasters.indexnow.views import indexnow
from portal.webmasters.submitting import views as submitting

_BROKEN, _INBOUND, _CSV = {"listing": links.BROKEN}, {"listing": links.INBOUND}, {"as_csv": True}

of_a_site = [
    path("", pages.overview, name="console-overview"),
    path("proof", claims.proof, name="console-proof"),
    path("proof/file", claims.proof_file, name="console-proof-file"),
    path("prove", claims.prove, name="console-prove"),
    path("give-up", claims.give_up, name="console-give-up"),
    path("pages", pages.pages, name="console-pages"),
    path("pages.csv", pages.pages_csv, name="console-pages-csv"),
    path("broken-links", links.links, _BROKEN, name="console-broken"),
    path("broken-links.csv", links.links, _BROKEN | _CSV, name="console-broken-csv"),
    path("inbound-links", links.links, _INBOUND, name="console-inbound"),
    path("inbound-links.csv", links.links, _INBOUND | _CSV, name="console-inbound-csv"),
    path("searches", audience.searches, name="console-searches"),
    path("days.csv", audience.days_csv, name="console-days-csv"),
    path("queries.csv", audience.queries_csv, name="console-queries-csv"),
    path("inspect", inspecting.inspect, name="console-inspect"),
    path("recrawl", inspecting.recrawl, name="console-recrawl"),
    path("remove", inspecting.remove, name="console-remove"),
    path("crawling", crawling.settings, name="console-crawling"),
    path("sitemap", crawling.add_sitemap, name="console-sitemap"),
    path("pace", crawling.set_pace, name="console-pace"),
    path("recrawl-all", crawling.recrawl_all, name="console-recrawl-all"),
    path("robots", crawling.try_robots, name="console-robots"),
    path("appeals", appeals.appeals, name="console-appeals"),
]

of_the_console: list[URLPattern | URLResolver] = [
    path("", claims.home, name="console"),
    path("sign-up", accounts.sign_up, name="console-sign-up"),
    path("sign-in", accounts.sign_in, name="console-sign-in"),
    path("sign-out", accounts.sign_out, name="console-sign-out"),
    path("password", signed_in(accounts.ChangePassword.as_view()), name="console-password"),
    path("reset", accounts.reset, name="console-reset"),
    path("reset/<uidb64>/<token>", accounts.ChooseAfterReset.as_view(), name="console-choose"),
    path("sites/add", claims.add, name="console-add"),
    path("sites/<int:claim_id>/", include(of_a_site)),
]

urlpatterns = [
    path("submit", submitting.submit, name="submit"),
    path("submit/", RedirectView.as_view(pattern_name="submit", query_string=True)),
    path("submit/<slug:token>", submitting.status, name="submission"),
    path("indexnow", indexnow, name="indexnow"),
    path("webmasters/", include(of_the_console)),
]
