from django.urls import path

from game.homebrew.views import campaigns, importing, modules, pieces, workshop

urlpatterns = [
    path("homebrew/", pieces.list_pieces, name="homebrew"),
    path("homebrew/import/", importing.import_homebrew, name="homebrew-import"),
    path("homebrew/monster/", workshop.make_monster, name="new-monster"),
    path("homebrew/odds/", workshop.show_odds, name="monster-odds"),
    path("homebrew/guide/", modules.show_guide, {"page": "guide"}, name="module-guide"),
    path("homebrew/guide/reference/", modules.show_guide, {"page": "reference"}, name="module-reference"),
    path("homebrew/module/", modules.write_module, name="new-module"),
    path("homebrew/module/<int:piece_id>/", modules.write_module, name="edit-module"),
    path("homebrew/module/<int:piece_id>/download/", modules.download_module, name="download-module"),
    path("homebrew/module/<int:piece_id>/add/", modules.add_module, name="add-module"),
    *(
        path(f"homebrew/module/{piece}{action}/", modules.write_module, {"action": action})
        for piece in ("", "<int:piece_id>/")
        for action in ("try", "playtest")
    ),
    path("homebrew/<int:piece_id>/", pieces.show_piece, name="piece"),
    path("homebrew/<int:piece_id>/edit/", pieces.edit_piece, name="edit-piece"),
    path("homebrew/<int:piece_id>/delete/", pieces.delete_piece, name="delete-piece"),
    path("homebrew/<int:piece_id>/begin/", campaigns.begin_on_map, name="begin-on-map"),
    path("homebrew/<int:piece_id>/place/", campaigns.place_dungeon, name="place-dungeon"),
    path("campaigns/<int:campaign_id>/homebrew/", campaigns.show_additions, name="campaign-homebrew"),
    path("campaigns/<int:campaign_id>/homebrew/roll/", campaigns.roll_own_table, name="roll-own-table"),
]
