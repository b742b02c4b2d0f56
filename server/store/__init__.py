"""Everything the table remembers: one SQLite event log that knows no game's rules."""

from server.store.archive import Archive, StoredGame, Summary
from server.store.errors import StoreError
from server.store.files import in_use
from server.store.health import check
from server.store.log import Store

__all__ = ["Archive", "Store", "StoreError", "StoredGame", "Summary", "check", "in_use"]
