"""Finding an account by its name, whatever the case."""

from django.contrib.auth.models import User


def namesakes(typed: str) -> list[str]:
    """Compared here, because SQLite folds only ASCII, and PostgreSQL only what its locale knows."""
    wanted = User.normalize_username(typed).casefold()
    return [name for name in User.objects.values_list("username", flat=True) if name.casefold() == wanted]


def account_called(typed: str) -> User | None:
    """Where older accounts differ only by case, each answers to its exact name."""
    if exact := User.objects.filter(username=User.normalize_username(typed)).first():
        return exact
    names = namesakes(typed)
    return User.objects.filter(username=names[0]).first() if len(names) == 1 else None
