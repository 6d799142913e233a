-- name: settings
-- For a new store. Twice the default halves the calls that a commit makes.
PRAGMA page_size = 8192;
-- The rollback journal keeps a store in one file, and EXTRA also syncs the journal's removal.
PRAGMA synchronous = EXTRA;
PRAGMA cell_size_check = ON;
-- 32 MB: a batch of thousands of sentences commits before the cache spills and shuts readers out.
PRAGMA cache_size = -32768;
