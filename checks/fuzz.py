"""Schemathesis against the real server: no 500, and no answer that breaks the OpenAPI document.

The document says little about a command's body. So each game is also played to its end, and on
the way every kind of action is sent bodies that fit its own schema and bodies that do not.
"""

from collections import Counter
from copy import deepcopy
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

import msgspec
import schemathesis
import typer
from hypothesis import HealthCheck, Phase, given, seed, settings
from schemathesis import GenerationMode

from arbitrator.engine.registry import installed
from tests.remote import HOST_KEY, Remote, bearer
from tests.server import client, serving

schemathesis.checks.load_all_checks()
CHECKS = schemathesis.checks.CHECKS.get_by_names(
    [
        "not_a_server_error",
        "status_code_conformance",
        "content_type_conformance",
        "response_headers_conformance",
        "response_schema_conformance",
    ]
)
COMMANDS = "/api/v1/campaigns/{campaign_id}/commands"


class Fuzzer:
    def __init__(self, http, examples, first_seed=0):
        self.http, self.examples, self.first_seed = http, examples, first_seed
        self.document, self.answers = http.get("/api/v1/openapi.json").json(), Counter()

    def routes(self, game, who):
        """Every route, with one role's key, on a campaign that is under way."""
        club = Remote(self.http, game).play(moves=8)
        operations = [
            each.ok() for each in schemathesis.openapi.from_dict(self.document).get_all_operations()
        ]
        # These two can take away the key or the campaign.
        last = (
            "DELETE /api/v1/campaigns/{campaign_id}",
            "POST /api/v1/campaigns/{campaign_id}/keys",
        )
        for operation in sorted(operations, key=lambda each: each.label in last):
            self._fuzz(operation, club, club.keys.get(who, HOST_KEY))

    def actions(self, game, moves=300):
        """Each kind of action is tried, on a copy, the first time that it is offered."""
        club, tried = Remote(self.http, game), set()
        for move in range(moves):
            for who in ("arbitrator", *club.players):
                for offer in club.actions(who):
                    if offer["type"] not in tried and "acting_for" not in offer["example"]:
                        tried.add(offer["type"])
                        self._action(
                            Remote.imported(self.http, club.export()), who, offer["schema"]
                        )
            if club.play(moves=1, seed=move).view()["status"] == "finished":
                break
        return tried

    def _action(self, club, who, schema):
        document = deepcopy(self.document)
        schema = msgspec.json.encode(schema).replace(b"#/$defs/", b"#/components/schemas/")
        schema = msgspec.json.decode(schema)
        document["components"]["schemas"] |= schema.pop("$defs", {})
        post = document["paths"][COMMANDS]["post"]
        post["requestBody"]["content"]["application/json"]["schema"] = schema
        post["parameters"] = [each for each in post["parameters"] if each["in"] == "path"]
        self._fuzz(schemathesis.openapi.from_dict(document)[COMMANDS]["POST"], club, club.keys[who])
        for path in (club.api, f"{club.api}/actions", f"{club.api}/log", club.home):
            assert not club.get(who, path).is_server_error, f"{path} after {schema}"

    def _fuzz(self, operation, club, key):
        ours = {"path_parameters": {"campaign_id": club.id}} if "{" in operation.path else {}
        cases = operation.as_strategy(GenerationMode.POSITIVE, **ours)

        @seed(self.first_seed + self.answers.total())
        @settings(
            max_examples=self.examples,
            database=None,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases | operation.as_strategy(GenerationMode.NEGATIVE, **ours))
        def send(case):
            url = str(self.http.base_url)
            answer = case.call_and_validate(url, headers=bearer(key), checks=CHECKS)
            self.answers[answer.status_code] += 1

        send()


def main(examples: int = 25, first_seed: int = 0):
    with (
        TemporaryDirectory() as folder,
        serving(Path(folder), stdout=DEVNULL) as server,
        client(server.url) as http,
    ):
        fuzzer, kinds = Fuzzer(http, examples, first_seed), 0
        for rules in installed():
            for who in ("host", "arbitrator", "1"):
                fuzzer.routes(rules.id, who)
            kinds += len(fuzzer.actions(rules.id))
    statuses = dict(sorted(fuzzer.answers.items()))
    print({"requests": fuzzer.answers.total(), "kinds of action": kinds, "statuses": statuses})


if __name__ == "__main__":
    typer.run(main)
