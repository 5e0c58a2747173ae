-- The ledger holds user ids and names in `rivals` and `forces` alone, so
--     DELETE FROM rivals WHERE user = ?
-- forgets a user with their guests and forces, and opponents keep their results.
CREATE TABLE rivals (
    id     INTEGER PRIMARY KEY AUTOINCREMENT,
    guild  INTEGER NOT NULL,
    user   INTEGER NOT NULL,            -- a guest's is the owner of the phone
    guest  TEXT NOT NULL,               -- a guest's name, case-folded; empty for the user
    key    TEXT NOT NULL,               -- the name, case-folded
    name   TEXT NOT NULL,
    wins   INTEGER NOT NULL DEFAULT 0,  -- the three tallies are kept by the triggers below
    draws  INTEGER NOT NULL DEFAULT 0,
    losses INTEGER NOT NULL DEFAULT 0,
    UNIQUE (guild, user, guest)
);
CREATE INDEX rivals_by_user ON rivals (user);

CREATE TABLE forces (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    rival INTEGER NOT NULL REFERENCES rivals ON DELETE CASCADE,
    key   TEXT NOT NULL,                -- the name, case-folded
    name  TEXT NOT NULL,
    UNIQUE (rival, key)
);

CREATE TABLE battles (
    id       INTEGER PRIMARY KEY,       -- the game, or the interaction that recorded it
    guild    INTEGER NOT NULL,
    scenario TEXT,                      -- NULL if it was played without the bot
    fought   REAL NOT NULL
);
CREATE INDEX battles_by_guild ON battles (guild, id);

CREATE TABLE sides (
    battle INTEGER NOT NULL REFERENCES battles ON DELETE CASCADE,
    seat   INTEGER NOT NULL,
    rival  INTEGER REFERENCES rivals ON DELETE SET NULL,
    force  INTEGER REFERENCES forces ON DELETE SET NULL,
    place  INTEGER NOT NULL,
    score  REAL,
    result TEXT NOT NULL CHECK (result IN ('win', 'draw', 'loss')),
    stands INTEGER NOT NULL DEFAULT 1,  -- 0 once the battle is struck
    PRIMARY KEY (battle, seat)
) WITHOUT ROWID;
CREATE INDEX sides_by_rival ON sides (rival, stands, battle, place, result);
CREATE INDEX sides_by_force ON sides (force, stands, battle, place, result);

-- Standings are read far more often than a battle ends, so they are not summed on demand.
CREATE TRIGGER side_added AFTER INSERT ON sides WHEN new.stands BEGIN
    UPDATE rivals SET wins = wins + (new.result = 'win'), draws = draws + (new.result = 'draw'),
        losses = losses + (new.result = 'loss') WHERE id = new.rival;
END;
CREATE TRIGGER side_removed AFTER DELETE ON sides WHEN old.stands BEGIN
    UPDATE rivals SET wins = wins - (old.result = 'win'), draws = draws - (old.result = 'draw'),
        losses = losses - (old.result = 'loss') WHERE id = old.rival;
END;
CREATE TRIGGER side_changed AFTER UPDATE OF rival, result, stands ON sides BEGIN
    UPDATE rivals SET wins = wins - (old.result = 'win'), draws = draws - (old.result = 'draw'),
        losses = losses - (old.result = 'loss') WHERE id = old.rival AND old.stands;
    UPDATE rivals SET wins = wins + (new.result = 'win'), draws = draws + (new.result = 'draw'),
        losses = losses + (new.result = 'loss') WHERE id = new.rival AND new.stands;
END;
