"""Every address."""

from django.http import HttpRequest, HttpResponse
from django.urls import path

from . import problems
from .api import api
from .exchange.urls import urlpatterns as exchange
from .game_pages import installed_pages
from .views import chronicle_download, entering, hosting, people, playing


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [
    path("healthz", healthz),
    path("c/<slug:campaign_id>/", playing.show),
    path("api/v1/", api.urls),
    path("", hosting.index),
    path("enter", entering.enter),
    path("new/<slug:ruleset>/", hosting.new),
    path("host/<slug:campaign_id>/", hosting.manage),
    path("c/<slug:campaign_id>/join/", entering.join),
    path("c/<slug:campaign_id>/people/", people.people),
    path("c/<slug:campaign_id>/me/", people.me),
    path("c/<slug:campaign_id>/download/", chronicle_download.download),
    *exchange,
    *dict.fromkeys(url for game_pages in installed_pages() for url in game_pages.urls),
    path("c/<slug:campaign_id>/<slug:screen>/", playing.show),
    path("c/<slug:campaign_id>/<slug:screen>/<slug:subject>/", playing.show),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_fault
