"""How a login is checked. Stored sessions name this class by its path, so moving it ends them all."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from game.accounts.usernames import account_called


class Backend(ModelBackend):
    """Django's own, for a name typed in any case."""

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> User | None:
        if username and (account := account_called(username)):
            username = account.username
        return super().authenticate(request, username, password, **others)
