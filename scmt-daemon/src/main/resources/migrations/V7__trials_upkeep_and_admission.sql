-- The version of a step that a node was the first to get.
CREATE TABLE step_trials (
    target  VARCHAR(64) NOT NULL,
    owner   VARBINARY(40) NOT NULL,
    event   VARCHAR(32) NOT NULL,
    step    VARBINARY(255) NOT NULL,
    version VARCHAR(32) NOT NULL,
    passed  BOOLEAN NOT NULL,
    PRIMARY KEY (target, owner, event, step)
);

-- A row for each node that a command has not finished with.
CREATE TABLE upkeep (
    mac      VARCHAR(17) NOT NULL PRIMARY KEY,
    command  VARCHAR(36) NOT NULL,
    kind     VARCHAR(32) NOT NULL,
    at_once  INT NOT NULL,
    patience BIGINT NOT NULL,
    hurried  BOOLEAN NOT NULL,
    -- A line for each: the MAC, the old id and the new one.
    moves    VARCHAR(200) NOT NULL,
    stage    VARCHAR(16) NOT NULL,
    boot     VARCHAR(36) NOT NULL
);

-- At most one row each.
CREATE TABLE admission_window (
    id     INT NOT NULL PRIMARY KEY,
    opened BIGINT NOT NULL,
    closes BIGINT NOT NULL
);

CREATE TABLE key_generation (
    id         INT NOT NULL PRIMARY KEY,
    generation INT NOT NULL
);

-- A device that has been here and has not joined may be anyone's laptop.
UPDATE devices SET standing = 'SEEN' WHERE standing = 'ADMITTED' AND enrolment IS NULL AND lease IS NOT NULL;
