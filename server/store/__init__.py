"""Everything the table remembers: one SQLite event log that knows no game's rules."""

from server.store.archive import Archive, StoredGame
from server.store.errors import StoreError
from server.store.files import default_data_dir
from server.store.log import Store

__all__ = ["Archive", "Store", "StoreError", "StoredGame", "default_data_dir"]
