from django.urls import include, path

from game.journal.views import book, entries, exports, names, notes, reading

_OF_A_CAMPAIGN = [
    path("journal/", reading.read_journal, name="journal"),
    path("journal/tools/", entries.use_tool, name="journal-tool"),
    path("journal/dice/", entries.show_waiting_dice, name="journal-dice"),
    path("journal/share/", reading.share_journal, name="journal-share"),
    path("journal/<int:entry_id>/", entries.edit_entry, name="journal-entry"),
    path("journal/<int:entry_id>/hide/", entries.hide_entry, name="journal-hide"),
    path("journal/print/", exports.print_journal, name="journal-print"),
    path("journal.md", exports.export_markdown, name="journal-markdown"),
    path("journal/chapter/", book.manage_chapter, name="journal-chapter"),
    path("journal/keep/", book.keep_passage, name="journal-keep"),
    path("journal/<int:entry_id>/star/", book.star_entry, name="journal-star"),
    path("vault.zip", exports.export_vault, name="vault"),
    path("hero/", book.show_hero, name="hero"),
    path("names/", names.complete_name, name="names"),
    path("notes/", notes.keep_notes, name="notes"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(_OF_A_CAMPAIGN)),
    path("shared/<slug:token>/", reading.read_shared, name="shared-journal"),
]
