"""The chronicle, to keep."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from ..drawing.standalone import self_contained
from ..page import Page, campaign_view
from ..screens.showing import chronicle


@require_safe
@campaign_view()
def download(page: Page) -> HttpResponse:
    context = chronicle(page)
    response = page.render("download.html", **context)
    response.content = self_contained(response.text)
    name = f"{page.view.name} chronicle.html"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
