"""Copying a database to a file, judging the copy, and putting it back."""
