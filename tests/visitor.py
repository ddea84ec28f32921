"""A browser without scripts, on the app in this process: it keeps cookies and fills in forms."""

import re
from html import unescape
from html.parser import HTMLParser

import httpx
from django.core.signals import request_finished, request_started
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections


def visitor():
    # As Django's own test client does: closing the connection would end the test's transaction.
    request_started.disconnect(close_old_connections)
    request_finished.disconnect(close_old_connections)
    transport = httpx.WSGITransport(app=get_wsgi_application())
    return Visitor(transport=transport, base_url="http://localhost", follow_redirects=True)


class Visitor(httpx.Client):
    def enter(self, key):
        page = self.get("/enter", params={"key": key})
        return self.post("/enter", data=forms(page)[0])

    def submit(self, url, command, /, **values):
        """Send the page's first form for a command, as it stands but for `values`."""
        form = next(f for f in forms(self.get(url)) if f'"{command}"' in f.get("_fixed", ""))
        return self.post(url, data=form | values)

    def press(self, url, /, **values):
        """Send one of a page's plain forms."""
        token = self.get(url) and self.cookies["arbitrator_csrf"]
        return self.post(url, data={"csrfmiddlewaretoken": token, **values})


def forms(page):
    """What each form of a page would send, untouched."""
    parser = _Forms()
    parser.feed(page.text)
    return parser.forms


def bookmark(html):
    """What the page asks for news with."""
    return re.search(r"seen=([\w.]+)", html)[1]


def confirmation(page):
    """The value of the button that confirms the page's preview."""
    return re.search(r'name="_confirms" value="(\w+)"', page.text)[1]


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms = []
        self.select = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self.select = attrs["name"]
        elif tag == "option" and "selected" in attrs:
            self.forms[-1][self.select] = attrs["value"]
        elif tag == "input" and "name" in attrs:
            ticked = attrs.get("type") not in ("radio", "checkbox") or "checked" in attrs
            if ticked:
                self.forms[-1][attrs["name"]] = attrs.get("value", "")


def crawl(client, home, **options):
    """One answer for each kind of page that links lead to from a campaign's home, by its kind."""
    found, waiting = {}, [home]
    while waiting:
        url = waiting.pop(0)
        kind = re.sub(r"\d+", "N", url.removeprefix(home)) or "home"
        if kind not in found:
            found[kind] = page = client.get(url, **options)
            if "html" in page.headers["Content-Type"]:
                links = re.findall(rf'href="({home}[^"#]*)', page.text)
                waiting += [unescape(link) for link in links if "for=" not in link]
    return found
