"""The old home of `sole_server`, until its importers have moved."""

from machiavelli.store.sqlite_file import sole_server

__all__ = ["sole_server"]
