from django.urls import path

from . import campaign_import, packs, printing, rosters, sharing

urlpatterns = [
    path("import", campaign_import.import_campaign),
    path("calendar.ics", sharing.subscription),
    path("c/<slug:campaign_id>/export/", sharing.export),
    path("c/<slug:campaign_id>/roster/", rosters.upload),
    path("c/<slug:campaign_id>/pack/", packs.edit),
    path("c/<slug:campaign_id>/rules.toml", packs.download),
    path("c/<slug:campaign_id>/share/", sharing.share),
    path("c/<slug:campaign_id>/calendar.ics", sharing.calendar),
    path("c/<slug:campaign_id>/<slug:name>.csv", sharing.spreadsheet),
    path("c/<slug:campaign_id>/print/cards/", printing.cards),
    path("c/<slug:campaign_id>/print/battles/", printing.battles),
    path("c/<slug:campaign_id>/print/poster/", printing.poster),
]
