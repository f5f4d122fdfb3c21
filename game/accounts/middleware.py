from collections.abc import Callable
from typing import Any, cast

from django.contrib.auth import middleware
from django.http import HttpRequest

from game.once.held import has_password, login_ended
from game.once.receipts import has_ticket, replay
from game.requests import HtmxRequest


class LoginRequiredMiddleware(middleware.LoginRequiredMiddleware):
    """Every view needs a login unless it is marked `login_not_required`."""

    def process_view(self, request: HttpRequest, view_func: Callable[..., Any], *others: Any) -> Any:
        # Django would look the user up first, which fails a public page when the database is down.
        if getattr(view_func, "login_required", True):
            return super().process_view(request, view_func, *others)
        return None

    def handle_no_permission(self, request: HttpRequest, view_func: Callable[..., Any]) -> Any:
        # The form may be a repeat of the one that ended the login, such as a change of password.
        if outcome := replay(request):
            return outcome
        request = cast(HtmxRequest, request)
        if request.htmx or (has_ticket(request) and not has_password(request)):
            return login_ended(request)
        return super().handle_no_permission(request, view_func)
