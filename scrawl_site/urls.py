from django.urls import include, path

from game.once.guard import guarded
from scrawl_site import health, views

handler404 = views.report_missing
handler500 = health.explain_crash

urlpatterns = guarded(
    [
        path("", views.welcome, name="landing"),
        path("health/", health.report_health, name="health"),
        path("", include("game.accounts.urls")),
        path("", include("game.play.urls")),
        path("", include("game.journal.urls")),
        path("", include("game.reference.urls")),
        path("", include("game.atlas.urls")),
        path("", include("game.homebrew.urls")),
        path("", include("game.archive.urls")),
    ]
)
