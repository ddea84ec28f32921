"""`arbitrator demo`: a half-played campaign of each kind, with a link for each role."""

from django.utils import timezone

from arbitrator.engine.registry import installed
from arbitrator.forecast.scenes import half_played
from arbitrator.store.access import keys
from arbitrator.store.catalogue import campaigns
from arbitrator.web.serving.site import Site


def stage(site: Site) -> str:
    """Store a half-played campaign of each game, and return the text that lists its links."""
    lines = [f"\nHost\n  {site.link(keys.set_host_key(keys.fresh()))}"]
    for rules in installed():
        campaign = half_played(rules, timezone.now())
        made = campaigns.adopt(campaign, keys.Submission.by(), player_keys=True).keys
        links = {
            "Arbitrator": made.arbitrator,
            "Invitation": made.invitation,
            "Spectator": made.spectator,
        }
        awaited = rules.awaited(campaign.state)
        for seat, key in made.players.items():
            task = f", {awaited[seat]}" if seat in awaited else ""
            links[f"Player: {campaign.state.name_of(seat)}{task}"] = key
        lines.append(f"\n{rules.name}: {campaign.state.name}")
        width = max(map(len, links))
        lines += [f"  {role:<{width}}  {site.link(key)}" for role, key in links.items()]
    return "\n".join(lines)
