"""Filling in a page's forms as a browser without JavaScript would."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class Form:
    def __init__(self, client, action):
        self.client, self.action = client, action
        self.fields, self.buttons = {}, []

    def send(self, headers=None, **changes):
        """None unticks a box."""
        fields = {name: value for name, value in (self.fields | changes).items() if value is not None}
        return self.client.post(
            self.action, fields, headers={"Origin": "http://testserver", **(headers or {})}
        )


class _Reader(HTMLParser):
    def __init__(self, client, url):
        super().__init__()
        self.client, self.url, self.forms = client, url, []
        self.form = self.open_box = self.select = None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "form" and attrs.get("method") == "post":
            self.form = Form(self.client, urljoin(self.url, attrs.get("action", "")))
            self.forms.append(self.form)
        elif not self.form or "disabled" in attrs:
            return
        elif tag == "button":
            self.form.buttons.append(name)
        elif tag == "textarea" and name:
            self.open_box = self.form.fields[name] = [""]
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.form.fields):
            self.form.fields[self.select] = [value]
        elif tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            if "checked" in attrs:
                self.form.fields.setdefault(name, []).append(value or "on")
        elif tag == "input" and name:
            self.form.fields.setdefault(name, []).append(value)

    def handle_data(self, data):
        if self.open_box:
            self.open_box[0] += data.removeprefix("\n").replace("\n", "\r\n")

    def handle_endtag(self, tag):
        self.open_box = None
        if tag == "form":
            self.form = None


def forms_in(response):
    reader = _Reader(response.client, response.wsgi_request.get_full_path())
    reader.feed(response.text)
    return reader.forms


def form_on(client, url, having="csrfmiddlewaretoken"):
    """The page's first form with a field or button of that name."""
    return next(form for form in forms_in(client.get(url)) if having in (*form.fields, *form.buttons))
