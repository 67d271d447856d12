"""Keeping the facts, and reading them back."""
