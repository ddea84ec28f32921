"""What djLint cannot check in our templates, and that every address has a name."""

import re
from pathlib import Path

import pytest
from django.urls import URLPattern, get_resolver
from jinja2 import Environment, nodes

import arbitrator

SOURCE = Path(arbitrator.__file__).parent
TEMPLATES = sorted(SOURCE.rglob("*.html"))
each_template = pytest.mark.parametrize(
    "template", TEMPLATES, ids=lambda path: str(path.relative_to(SOURCE))
)


def private_names(source):
    """Jinja reads an attribute by a dot, by a subscript, or by a name that a filter is given."""
    tree = Environment().parse(source)
    names = [node.attr for node in tree.find_all(nodes.Getattr)]
    holders = [node.arg for node in tree.find_all(nodes.Getitem)]
    for node in tree.find_all(nodes.Filter):
        holders += [*node.args, *node.kwargs]
    for holder in holders:
        for text in (holder, *holder.find_all(nodes.Const)):
            if isinstance(text, nodes.Const):
                names += str(text.value).split(".")
    return [name for name in names if name.startswith("_") and name != "_"]


@each_template
def test_no_line_is_longer_than_140_characters(template):
    """djLint has a limit only for its formatter, and its custom rules skip parts of a file."""
    lines = template.read_text(encoding="utf-8").splitlines()
    assert [number for number, line in enumerate(lines, 1) if len(line) > 140] == []


@each_template
def test_every_href_is_plain_and_in_double_quotes(template):
    """The chronicle's download relies on it."""
    source = template.read_text(encoding="utf-8")
    assert not re.findall(r'href\s*=(?!")|href\s+=|:href', source)


@each_template
def test_no_template_reads_a_private_attribute(template):
    assert private_names(template.read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(
    "source",
    [
        "{{ page._access }}",
        "{{ page.log.__self__ }}",
        "{{ page['_access'] }}",
        "{{ page|attr('_access') }}",
        "{{ [page]|map(attribute='context._access') }}",
    ],
)
def test_each_way_to_a_private_attribute_is_noticed(source):
    assert private_names(source)


def test_every_route_has_a_name():
    def unnamed(patterns):
        for each in patterns:
            if not isinstance(each, URLPattern):
                yield from unnamed(each.url_patterns)
            elif not each.name:
                yield each

    assert list(unnamed(get_resolver().url_patterns)) == []
