"""The chronicle as a book: where chapters end, what is worth telling, and in what sentences."""
