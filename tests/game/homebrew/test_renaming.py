from game.homebrew.models import Piece
from tests.game.homebrew.pages import bring


def rename(client, piece, name):
    sent = {"name": name, "dice": "d6", "rows": f"1-6: {piece.definition.rows[0].text}"}
    return client.post(f"{piece.get_absolute_url()}edit/", sent, follow=True)


def entry(piece):
    return Piece.objects.get(pk=piece.pk).definition.rows[0].text


def test_calls_follow_a_renamed_table_in_its_owners_tables_only(signed_in, other_client):
    theirs = bring(other_client, "d6 Road\n1-6 [Hats]")
    hats = bring(signed_in, "d6 Wear: Hats\n1-6 tall, or [Hats]")
    road = bring(signed_in, "d6 Road\n1-6 Hats: [hats], [Wear: Hats], [Boots]")
    assert "calls in Caps and Road" in rename(signed_in, hats, "Caps").text
    assert [entry(each) for each in (road, hats, theirs)] == [
        "Hats: [Caps], [Caps], [Boots]",
        "tall, or [Caps]",
        "[Hats]",
    ]


def test_a_new_name_does_not_capture_another_tables_calls(signed_in):
    bring(signed_in, "d6 Wear: Hats\n1-6 tall")
    road = bring(signed_in, "d6 Road\n1-6 [Hats]")
    rename(signed_in, bring(signed_in, "d6 Fish\n1-6 cod"), "Hats")
    assert entry(road) == "[Wear: Hats]"


def test_a_new_name_with_square_brackets_can_still_be_called(signed_in):
    hats, road = bring(signed_in, "d6 Hats\n1-6 tall"), bring(signed_in, "d6 Road\n1-6 [Hats]")
    rename(signed_in, hats, "Hats [old]")
    assert "</b> tall" in signed_in.get(f"{road.get_absolute_url()}?roll").text
