"""The manual is true: its links lead somewhere, its examples run, and it leaves nothing out."""

import re
import shlex
import subprocess
import sys

import pytest
import typer
from markdown_it import MarkdownIt

from arbitrator.cli import app
from tests.manual.pages import PAGES, sources, text
from tests.remote import HOST_KEY
from tests.server import environment

COMMANDS = typer.main.get_command(app).commands


def examples(name, language):
    return [token.content for token in MarkdownIt().parse(text(name)) if token.info == language]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("name", sorted(PAGES))
def test_each_link_leads_somewhere(name):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text(name)):
        target = PAGES[name].parent / (path or name)
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), anchor


def test_the_readme_leads_to_every_page():
    assert {*re.findall(r"\((?:docs/)?([\w-]+\.md)", text("README.md")), "README.md"} == set(PAGES)


def test_each_class_in_the_glossary_exists():
    code = "\n".join(sources("src/**/*.py").values())
    named = set(re.findall(r"`([A-Z]\w+)`", text("glossary.md")))
    assert named
    assert named - set(re.findall(r"^class (\w+)", code, re.MULTILINE)) == set()


def test_every_command_is_listed():
    assert set(re.findall(r"^\| `arbitrator ([\w-]+)", text("cli.md"), re.MULTILINE)) == {*COMMANDS}


def test_every_command_and_option_that_is_mentioned_exists():
    manual = "\n".join(map(text, PAGES))
    mentions = re.findall(r"(?:^|[`(/]|\w=\S+ )arbitrator ([a-z][^`\n#|>)]*)", manual, re.MULTILINE)
    assert len(mentions) > len(COMMANDS)
    for command, *words in map(shlex.split, mentions):
        options = {name for each in COMMANDS[command].params for name in each.opts}
        assert {word for word in words if word.startswith("--")} <= options, command


def test_every_route_of_the_api_is_listed(http):
    paths = http.get("/api/v1/openapi.json").json()["paths"]
    routes = {
        f"{method.upper()} {path.removeprefix('/api/v1').replace('campaign_id', 'id')}"
        for path, operations in paths.items()
        for method in operations
    }
    listed = set(re.findall(r"`([A-Z]+ /[^`]+)`", text("api.md")))
    assert listed - {"GET /healthz"} == routes


def test_the_api_example_plays_a_campaign_to_its_end(server):
    [example] = examples("api.md", "python")
    program = [sys.executable, "-c", example.replace("http://127.0.0.1:8000", server.url)]
    env = environment(ARBITRATOR_HOST_KEY=HOST_KEY, NO_PROXY="*")
    assert "The campaign is over." in subprocess.check_output(program, env=env, text=True)


@pytest.mark.parametrize("name", ["cli.md", "forecast.md"])
def test_the_shell_examples_run(name, tmp_path):
    [example] = examples(name, "sh")
    quick = re.sub(r"(arbitrator forecast .*)", r"\1 --runs 20", example)
    script = f'arbitrator() {{ "{sys.executable}" -m arbitrator "$@"; }}\n{quick}'
    shell = ["bash", "-e", "-o", "pipefail", "-c", script]
    assert subprocess.check_output(shell, cwd=tmp_path, env=environment())
