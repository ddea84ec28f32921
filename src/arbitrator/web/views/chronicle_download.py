"""The chronicle as one HTML file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from ..drawing.standalone import self_contained
from ..screens.showing import chronicle
from ..visit import Visit
from . import campaign_view, render_page


@require_safe
@campaign_view()
def download(visit: Visit) -> HttpResponse:
    context = {**chronicle(visit), "downloading": True}
    response = render_page(visit, "download.html", **context)
    response.content = self_contained(response.text)
    name = f"{visit.page.view.name} chronicle.html"
    response["Content-Disposition"] = content_disposition_header(True, name) or "attachment"
    return response
