from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from game.accounts import limits
from game.accounts.usernames import namesakes

PASSWORD_HELP = "At least 8 characters, and nothing a goblin would guess."


class SignUpForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].help_text = "Letters, digits and @ . + - _ only. Your hero is named later."
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].label = "Password again"
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        typed: str = self.cleaned_data["username"]
        if namesakes(typed):
            raise self.instance.unique_error_message(User, ["username"])
        return typed


class LogInForm(auth_forms.AuthenticationForm):
    request: HttpRequest
    error_messages = {
        **auth_forms.AuthenticationForm.error_messages,
        "invalid_login": "That username and password do not match.",
    }

    def clean(self) -> dict[str, Any]:
        if self.errors:
            return self.cleaned_data
        limits.count_guess(self.request, self.cleaned_data["username"])
        cleaned = super().clean()
        limits.forgive(self.cleaned_data["username"], self.request)
        return cleaned


class ChangePasswordForm(auth_forms.PasswordChangeForm):
    def __init__(self, request: HttpRequest, user: User, data: Any) -> None:
        super().__init__(user, data)
        self.request = request
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].label = "New password again"
        self.fields["new_password2"].help_text = ""

    def clean_old_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["old_password"])


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label="Your password, to confirm",
        strip=False,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, data: Any) -> None:
        super().__init__(data)
        self.request = request

    def clean_password(self) -> str:
        return _confirmed(self.request, self.cleaned_data["password"])


def _confirmed(request: HttpRequest, password: str) -> str:
    """Check a signed-in player's password under the same limit as the login page."""
    username = request.user.get_username()
    limits.count_guess(request, username)
    if not request.user.check_password(password):
        raise ValidationError("That is not your password.")
    limits.forgive(username, request)
    return password
