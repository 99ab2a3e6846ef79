-- These three are empty unless two masters share this database.
CREATE TABLE masters (
    machine VARCHAR(32) NOT NULL PRIMARY KEY,
    name    VARCHAR(64) NOT NULL,
    address VARCHAR(15) NOT NULL UNIQUE,
    beat    BIGINT NOT NULL,
    cabled  BOOLEAN NOT NULL
);

-- One row. The heir is empty unless the holder has handed over.
CREATE TABLE lease (
    id     INT NOT NULL PRIMARY KEY,
    epoch  BIGINT NOT NULL,
    holder VARCHAR(32) NOT NULL,
    heir   VARCHAR(32) NOT NULL,
    beat   BIGINT NOT NULL
);

-- The active master's files, encrypted.
CREATE TABLE vault (
    name   VARCHAR(32) NOT NULL,
    part   INT NOT NULL,
    sealed MEDIUMBLOB NOT NULL,
    PRIMARY KEY (name, part)
);

-- Those that this master observes.
CREATE TABLE clusters (
    name        VARCHAR(63) NOT NULL PRIMARY KEY,
    url         VARCHAR(300) NOT NULL,
    certificate VARCHAR(64) NOT NULL
);
