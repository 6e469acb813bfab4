-- Times are milliseconds since 1970. The same statements serve SQLite and PostgreSQL.
CREATE TABLE games (
    name TEXT PRIMARY KEY,
    -- How many moves it has had, and when the last was made.
    moves BIGINT NOT NULL,
    changed BIGINT NOT NULL,
    -- When a staff is to act.
    due BIGINT,
    -- The latest news for each seat.
    told_union BIGINT NOT NULL DEFAULT 0,
    told_confederate BIGINT NOT NULL DEFAULT 0,
    told_umpire BIGINT NOT NULL DEFAULT 0,
    told_watch BIGINT NOT NULL DEFAULT 0,
    -- Until when each player is taken to be there.
    there_union BIGINT NOT NULL DEFAULT 0,
    there_confederate BIGINT NOT NULL DEFAULT 0
);
CREATE INDEX games_changed ON games (changed);
CREATE INDEX games_due ON games (due) WHERE due IS NOT NULL;

CREATE TABLE seats (
    -- The SHA-256 of its secret.
    digest TEXT PRIMARY KEY,
    game TEXT NOT NULL REFERENCES games (name) ON DELETE CASCADE,
    seat BIGINT NOT NULL
);
CREATE INDEX seats_game ON seats (game);

CREATE TABLE moves (
    game TEXT NOT NULL REFERENCES games (name) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (game, number)
);
