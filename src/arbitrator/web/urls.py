"""Every address."""

from django.http import HttpRequest, HttpResponse
from django.urls import include, path

from . import problems
from .api import api
from .exchange import campaign_import, packs, printing, rosters, sharing
from .game_pages import installed_pages
from .serving.site import ENTER
from .views import chronicle_download, entering, hosting, people, playing


def healthz(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok", content_type="text/plain")


_in_a_campaign = [
    path("", playing.show, name="home"),
    path("join/", entering.join, name="join"),
    path("people/", people.people, name="people"),
    path("me/", people.me, name="me"),
    path("download/", chronicle_download.download, name="download"),
    path("export/", sharing.export, name="export"),
    path("roster/", rosters.upload, name="roster"),
    path("pack/", packs.edit, name="pack"),
    path("rules.toml", packs.download, name="pack_file"),
    path("share/", sharing.share, name="share"),
    path("calendar.ics", sharing.calendar, name="calendar"),
    path("<slug:name>.csv", sharing.spreadsheet, name="spreadsheet"),
    path("print/cards/", printing.cards, name="print_cards"),
    path("print/battles/", printing.battles, name="print_battles"),
    path("print/poster/", printing.poster, name="print_poster"),
    *dict.fromkeys(url for game_pages in installed_pages() for url in game_pages.urls),
    path("<slug:screen>/", playing.show, name="screen"),
    path("<slug:screen>/<slug:subject>/", playing.show, name="screen"),
]

urlpatterns = [
    path("healthz", healthz, name="healthz"),
    path("c/<slug:campaign_id>/", include((_in_a_campaign, "campaign"))),
    path("api/v1/", api.urls),
    path("", hosting.index, name="index"),
    path(ENTER, entering.enter, name="enter"),
    path("new/<slug:ruleset>/", hosting.new, name="new"),
    path("host/<slug:campaign_id>/", hosting.manage, name="manage"),
    path("import", campaign_import.import_campaign, name="import"),
    path("calendar.ics", sharing.subscription, name="feed"),
]

handler400 = problems.bad_request
handler404 = problems.not_found
handler500 = problems.server_fault
