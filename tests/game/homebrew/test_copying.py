from django.urls import reverse


def test_the_workshop_offers_a_copy_of_a_tale_and_an_adventure(signed_in):
    page = signed_in.get(reverse("new-module")).content.decode()
    for key in ("drowned-king", "circus"):
        assert f'href="?copy={key}"' in page
        form = signed_in.get(reverse("new-module"), {"copy": key}).context["form"]
        assert form.written.startswith(f'[module]\nid = "other-{key}"')
