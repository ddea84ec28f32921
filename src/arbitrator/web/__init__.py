"""Pages and the JSON API. They are given views, and never a campaign's state."""
