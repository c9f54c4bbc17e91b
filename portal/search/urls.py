from django.urls import path

from portal.search.views import api, around, asking, background, feeds, hiding, results

urlpatterns = [
    path("search", results.results, name="search"),
    path("suggest", background.suggest),
    path("", results.home, name="home"),
    path("click", background.click),
    path("api/search", api.search),
    path("advanced", asking.advanced),
    path("help", asking.help_page),
    path("cached", around.cached),
    path("addresses", around.other_addresses),
    path("why", around.why),
    path("hidden", hiding.overview),
    path("hidden/change", hiding.change),
    path("feed", feeds.feed),
    path("opensearch.xml", feeds.description),
]
