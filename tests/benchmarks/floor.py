"""The floor: the least that a move could cost on this stack, as a Django project of its own.

A signed-in POST loads 5 KB of state, changes and saves it, appends a log row and renders 6 KB. It has
SCRAWL's server and database settings, and only the session, CSRF and authentication middleware.
"""

import json
import os
import socket
import sys
from pathlib import Path

import django
from django.conf import settings

from scrawl_site import environment
from scrawl_site.server.http import Server

STATE = {"turn": 0, "items": [{"name": f"Item number {n}", "weight": n} for n in range(10, 130)]}
PAGE = "<h1>Turn {{ turn }}</h1>{% csrf_token %}<p>{{ text }}</p>"
# For a browser: a bare fetch and swap.
BUTTON = """<button onclick="fetch('/games/1/', {method: 'POST', body: new URLSearchParams({move: 'north'}),
  headers: {'X-CSRFToken': document.cookie.match(/csrftoken=([^;]+)/)[1]}})
  .then((reply) => reply.text())
  .then((html) => document.querySelector('main').innerHTML = html)">Go</button>"""

settings.configure(
    SECRET_KEY="This project guards nothing.",
    ALLOWED_HOSTS=["127.0.0.1"],
    ROOT_URLCONF=__name__,
    USE_I18N=False,
    DATABASES={"default": environment.database(Path(os.environ["SCRAWL_DATA_DIR"]))},
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
    INSTALLED_APPS=["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions"],
    MIDDLEWARE=[
        "django.contrib.sessions.middleware.SessionMiddleware",
        "django.middleware.csrf.CsrfViewMiddleware",
        "django.contrib.auth.middleware.AuthenticationMiddleware",
    ],
    TEMPLATES=[
        {
            "BACKEND": "django.template.backends.django.DjangoTemplates",
            "OPTIONS": {
                "loaders": [
                    (
                        "django.template.loaders.cached.Loader",
                        [("django.template.loaders.locmem.Loader", {"page.html": PAGE})],
                    )
                ]
            },
        }
    ],
)
django.setup()

# ruff: noqa: E402, DJ008
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.core.wsgi import get_wsgi_application
from django.db import connection, models, transaction
from django.http import HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.csrf import ensure_csrf_cookie


class Game(models.Model):
    owner = models.ForeignKey(User, models.CASCADE)
    state = models.TextField()

    class Meta:
        app_label = "floor"


class Line(models.Model):
    game = models.ForeignKey(Game, models.CASCADE)
    text = models.TextField()

    class Meta:
        app_label = "floor"


@login_required
def move(request, game_id):
    game = Game.objects.get(pk=game_id, owner=request.user)
    state = json.loads(game.state)
    state["turn"] += 1
    game.state = json.dumps(state)
    with transaction.atomic():
        game.save(update_fields=["state"])
        Line.objects.create(game=game, text=request.POST["move"])
    return render(request, "page.html", {"turn": state["turn"], "text": "A line of the page. " * 295})


def blank_page(request):
    return HttpResponse(
        f'<!doctype html><meta name="viewport" content="width=device-width">{BUTTON}<main></main>'
    )


urlpatterns = [
    path("health/", lambda request: HttpResponse()),
    path("games/<int:game_id>/", move),
    path("", ensure_csrf_cookie(blank_page)),
]


def prepare():
    """Makes the tables, a player and a game, and prints the player's session key."""
    from django.core.management import call_command
    from django.test import Client

    call_command("migrate", verbosity=0)
    with connection.schema_editor() as editor:
        editor.create_model(Game)
        editor.create_model(Line)
    client, user = Client(), User.objects.create_user("maud")
    Game.objects.create(owner=user, state=json.dumps(STATE))
    client.force_login(user)
    print(client.session.session_key)


def serve(port):
    Server(get_wsgi_application(), socket.create_server(("127.0.0.1", port)), largest_body=2**20).run()


if __name__ == "__main__":
    if "serve" in sys.argv:
        serve(int(sys.argv[sys.argv.index("--port") + 1]))
    elif "prepare" in sys.argv:
        prepare()
