CREATE TABLE games (
    id            INTEGER PRIMARY KEY,  -- the interaction that opened it
    scenario      TEXT NOT NULL,
    guild         INTEGER NOT NULL,
    channel       INTEGER NOT NULL,
    status        TEXT NOT NULL,
    seed          BLOB NOT NULL,
    own_dice      INTEGER NOT NULL,
    prompts       TEXT NOT NULL,        -- for each open prompt, the step that opened it
    board_message INTEGER,
    board_step    INTEGER NOT NULL DEFAULT 0,  -- the first step whose results the board shows
    started       REAL NOT NULL,
    updated       REAL NOT NULL
);
CREATE UNIQUE INDEX one_game_a_channel ON games (channel) WHERE status = 'playing';
CREATE INDEX games_by_channel ON games (channel, id);
CREATE INDEX games_by_guild ON games (guild, id);

CREATE TABLE players (
    game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat  INTEGER NOT NULL,
    user  INTEGER,                      -- a guest's is the owner of the phone; NULL once erased
    name  TEXT,
    guest INTEGER NOT NULL,
    PRIMARY KEY (game, seat)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user, game);

CREATE TABLE steps (
    game        INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    interaction INTEGER NOT NULL UNIQUE,
    seat        INTEGER,
    events      TEXT NOT NULL,
    words       TEXT,                   -- the names and free text that the events refer to
    PRIMARY KEY (game, number)
);

-- What one game hands to a later one.
CREATE TABLE records (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    game  INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    seat  INTEGER NOT NULL,
    kind  TEXT NOT NULL,
    body  TEXT NOT NULL,
    words TEXT,
    UNIQUE (game, seat, kind)
);

-- What a user typed or uploaded and has not confirmed yet.
CREATE TABLE drafts (
    id      INTEGER PRIMARY KEY,
    user    INTEGER NOT NULL,
    body    TEXT NOT NULL,
    created REAL NOT NULL
);
CREATE INDEX drafts_by_age ON drafts (created);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
