"""A campaign seen through the API, over any httpx client: a real server's, or Django's own."""

from random import Random

HOST_KEY = "the-host-key-under-test"


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


class Remote:
    """`who` is "arbitrator", "spectator", "invitation" or a player's id."""

    def __init__(self, http, ruleset="dominion", players=("Ash", "Bone", "Cog"), **more):
        self.http = http
        players = [{"name": each} if isinstance(each, str) else each for each in players]
        body = {"ruleset": ruleset, "name": "Club night", "players": players, **more}
        self._take(http.post("/api/v1/campaigns", json=body, headers=bearer(HOST_KEY)))

    @classmethod
    def imported(cls, http, file):
        club = cls.__new__(cls)
        club.http = http
        club._take(http.post("/api/v1/import", content=file, headers=bearer(HOST_KEY)))
        return club

    def export(self):
        answer = self.http.post(f"{self.api}/export", headers=bearer(self.keys["arbitrator"]))
        return answer.raise_for_status().content

    def _take(self, made):
        assert made.status_code == 201, made.text
        self.hold(made.json()["id"], made.json()["keys"])

    def hold(self, campaign_id, keys):
        self.id, self.keys = campaign_id, keys
        self.players = self.keys.pop("players")
        self.keys |= self.players
        self.api = f"/api/v1/campaigns/{self.id}"
        self.home = f"/c/{self.id}/"

    def get(self, who, path, **query):
        return self.http.get(path, params=query, headers=bearer(self.keys[who]))

    def view(self, who="spectator"):
        return self.get(who, self.api).raise_for_status().json()

    def log(self, who="spectator"):
        """The newest entries, newest first."""
        return [entry["text"] for entry in self.get(who, f"{self.api}/log").json()["entries"]]

    def actions(self, who, command=None, **query):
        offers = self.get(who, f"{self.api}/actions", **query).raise_for_status().json()
        return [offer for offer in offers if command in (None, offer["type"])]

    def post(self, who, body, nonce=None):
        headers = bearer(self.keys[who]) | ({"Idempotency-Key": nonce} if nonce else {})
        return self.http.post(f"{self.api}/commands", json=body, headers=headers)

    def do(self, who, command, /, **body):
        answer = self.post(who, {"type": command, **body})
        assert answer.status_code == 200, answer.text
        return answer.json()

    def play(self, moves=100_000, until=lambda view: False, seed=0, for_everyone=False):
        """Post due examples, until there are none. The arbitrator can do so `for_everyone`."""
        random = Random(seed)
        for _ in range(moves):
            view = self.view()
            if view["status"] == "finished" or until(view):
                break
            who = random.choice(list(view["awaited"]) or ["arbitrator"])
            query = {"acting_for": who} if for_everyone and view["awaited"] else {}
            who = "arbitrator" if for_everyone else who
            due = next(offer for offer in self.actions(who, **query) if offer["kind"] == "due")
            self.do(who, due["type"], **due["example"])
        return self
