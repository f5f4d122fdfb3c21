"""Give an account a new password, ending its logins and any lock-out."""

import sys
from argparse import ArgumentParser, Namespace
from getpass import getpass

from scrawl_site import database
from scrawl_site.errors import Problem


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("username", help="the account; its new password is asked for, or read from a pipe")


def run(args: Namespace) -> int:
    with database.migrated():
        # Models can be imported only once Django is set up.
        from django.contrib.auth.forms import SetPasswordForm

        from game.accounts import limits
        from game.accounts.usernames import account_called

        user = account_called(args.username)
        if user is None:
            raise Problem(f"There is no account called {args.username!r}.")
        first, second = _ask_twice()
        form = SetPasswordForm(user, {"new_password1": first, "new_password2": second})
        if not form.is_valid():
            reasons = dict.fromkeys(str(error) for errors in form.errors.values() for error in errors)
            raise Problem(f"The password was not changed. {' '.join(reasons)}")
        form.save()
        limits.forgive(user.username)
    print(f"Changed the password for {user.username}.")
    return 0


def _ask_twice() -> tuple[str, str]:
    if sys.stdin.isatty():
        return getpass("New password: "), getpass("Again: ")
    password = sys.stdin.readline().rstrip("\r\n")
    return password, password
