-- Servers that the bot is no longer in, and when that was first seen.
CREATE TABLE departures (guild INTEGER PRIMARY KEY, since REAL NOT NULL);

-- Erasures whose bytes may still lie in the file's unused space.
CREATE TABLE erasures (id INTEGER PRIMARY KEY AUTOINCREMENT, made REAL NOT NULL);
