"""The journal as a book: chapters, search and the vault. `rules.story.book` chooses the words."""
