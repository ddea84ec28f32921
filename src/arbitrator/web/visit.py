"""One request to one campaign, as views and screens see it."""

from collections.abc import Sequence

from django.http import HttpRequest

from arbitrator.store.access.keys import Role, Submission
from arbitrator.store.access.permissions import Access

from .page import Page, whole_number


class Visit:
    """It holds the keys and the whole state, so templates are given only its `page`."""

    def __init__(self, request: HttpRequest, access: Access, subjects: Sequence[str]) -> None:
        self.request = request
        self.access = access
        self.id = access.row.id
        self.campaign = access.campaign
        self.rules = access.campaign.rules
        self.page = Page(request, access, subjects)

    def posted_by(self, role: Role) -> Submission:
        """This request, as made with a key of this role."""
        return Submission.by(self.access.require(role).key, self.request.POST.get("_nonce"))

    def number(self, name: str) -> int | None:
        """A whole number from the query string."""
        return whole_number(self.request.GET.get(name, ""))
