ALTER TABLE devices ADD COLUMN drained BOOLEAN DEFAULT FALSE NOT NULL;
-- One name a line.
ALTER TABLE devices ADD COLUMN group_names BLOB;

-- The user whose commands the token runs.
ALTER TABLE tokens ADD COLUMN account VARCHAR(32);

-- A row outlives its user, so that nobody else gets their number and with it their files.
CREATE TABLE users (
    name        VARCHAR(32) NOT NULL PRIMARY KEY,
    uid         INT NOT NULL UNIQUE,
    wish        VARCHAR(16) NOT NULL,
    revision    INT NOT NULL,
    public_keys BLOB NOT NULL
);
