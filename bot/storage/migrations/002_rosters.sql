CREATE TABLE rosters (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    key   TEXT NOT NULL,  -- the name, case-folded
    name  TEXT NOT NULL,
    body  TEXT NOT NULL,
    UNIQUE (owner, key)
);
