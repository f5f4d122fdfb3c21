import logging
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView, LogoutView
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.decorators import method_decorator
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from game.accounts import limits
from game.accounts.addresses import client_address
from game.accounts.forms import ChangePasswordForm, DeleteAccountForm, LogInForm, SignUpForm
from game.archive.uploads import discard
from game.campaigns.models import Campaign
from game.once import receipts
from game.once.guard import records_itself
from game.requests import posted, user_of

log = logging.getLogger(__name__)


@records_itself
@login_not_required
@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated and request.method != "POST":
        return redirect(settings.LOGIN_REDIRECT_URL)
    if not settings.SIGNUP_OPEN:
        return render(request, "accounts/signup_closed.html", status=403)
    form = SignUpForm(posted(request))
    # Somebody who followed a link and had no account goes on to that link, as they would from logging in.
    onward = LogIn(request=request).get_success_url()
    if form.is_valid() and (user := _create_account(request, form, onward)):
        log.info("%s signed up from %s", user, client_address(request))
        return HttpResponseRedirect(onward)
    return _show_form(request, "accounts/signup.html", form)


def _create_account(request: HttpRequest, form: SignUpForm, onward: str) -> User | None:
    try:
        limits.count_signup(request)
        # Hashing is slow, so it happens before the transaction takes SQLite's one write lock.
        user: User = form.save(commit=False)
        with transaction.atomic():
            user.save()
            login(request, user)
            receipts.record(request, onward)
    except ValidationError as refusal:
        form.add_error(None, refusal)
    except IntegrityError:
        form.add_error("username", "That name has just been taken. If that was you, log in.")
    else:
        return user
    return None


@method_decorator(records_itself, "dispatch")
class LogIn(LoginView):
    form_class = LogInForm
    template_name = "accounts/login.html"

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(signup_open=settings.SIGNUP_OPEN, **kwargs)

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        receipts.record(self.request, response["Location"])
        return response

    def form_invalid(self, form: Any) -> HttpResponse:
        log.info("Failed login from %s", client_address(self.request))
        return self.render_to_response(self.get_context_data(form=form), status=_status(form))


class LogOut(LogoutView):
    """Opening the address only asks, so that no link or prefetch can log a player out."""

    http_method_names = ["get", "head", "post", "options"]
    template_name = "accounts/logout.html"


@require_safe
def show_account(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/account.html")


@records_itself
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    form = ChangePasswordForm(request, user_of(request), posted(request))
    if form.is_valid():
        user = form.save(commit=False)
        with transaction.atomic():
            user.save()
            update_session_auth_hash(request, user)
            messages.success(request, "Password changed. Your other devices are logged out.")
            receipts.record(request, reverse("account"))
        return redirect("account")
    return _show_form(request, "accounts/change_password.html", form)


@records_itself
@sensitive_post_parameters()
def delete_account(request: HttpRequest) -> HttpResponse:
    form = DeleteAccountForm(request, posted(request))
    if form.is_valid():
        for campaign in Campaign.objects.filter(owner_id=request.user.pk).only("pk"):
            discard(campaign)
        with transaction.atomic():
            request.user.delete()
            messages.success(request, "Your account is gone, and everything in it. The road will keep.")
            receipts.record(request, reverse("landing"))
        log.info("%s deleted their account", request.user)
        logout(request)
        return redirect("landing")
    return _show_form(request, "accounts/delete.html", form)


def _show_form(request: HttpRequest, template: str, form: BaseForm) -> HttpResponse:
    return render(request, template, {"form": form}, status=_status(form))


def _status(form: BaseForm) -> int:
    return 429 if any(form.has_error(field, limits.LIMITED) for field in form.errors) else 200
