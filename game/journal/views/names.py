"""Completing a [[link]], and making somebody new from one."""

from functools import partial

from django import forms
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.campaigns import store
from game.drawing.portraits import face_in
from game.journal import lookup
from game.journal.forms import LineField, cleaned
from game.journal.views.replies import explains_refusals
from game.requests import HtmxRequest
from rules.story.own.fields import LONGEST_NAME


class NameForm(forms.Form):
    name = LineField("A name", LONGEST_NAME, required=False)
    sort = forms.ChoiceField(choices=[(sort, sort) for sort in lookup.NEW], required=False)

    def clean_name(self) -> str:
        return "".join(letter for letter in self.cleaned_data["name"] if letter >= " ")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
@explains_refusals
def complete_name(request: HtmxRequest, campaign_id: int) -> HttpResponse:
    loaded = store.owned_campaign(request, campaign_id)
    sent = cleaned(NameForm(request.POST if request.method == "POST" else request.GET))
    if request.method == "POST":
        if not (sent["name"] and sent["sort"]):
            raise forms.ValidationError("Give a name, and say what it is the name of.")
        lookup.make(loaded, sent["sort"], sent["name"])
        return HttpResponse(status=204)
    found = lookup.completions(loaded, sent["name"], sent["sort"])
    new = "" if any(each.name.casefold() == sent["name"].casefold() for each in found) else sent["name"]
    context = {"found": found, "new": new, "face": partial(face_in, loaded.game)}
    return render(request, "own/names.jinja", context, using="jinja2")
