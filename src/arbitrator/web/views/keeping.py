"""The chronicle, to keep."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from ..drawing.keepsake import self_contained
from ..page import Page, campaign_view
from ..screens.showing import chronicle


@require_safe
@campaign_view()
def keepsake(page: Page) -> HttpResponse:
    context = chronicle(page)
    response = page.render("keepsake.html", **context)
    response.content = self_contained(response.text)
    name = f"{page.view.name} chronicle.html"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
