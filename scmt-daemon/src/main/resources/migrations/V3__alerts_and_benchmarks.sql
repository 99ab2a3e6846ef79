CREATE TABLE alerts (
    id        BIGINT NOT NULL PRIMARY KEY,
    rule_name VARCHAR(40) NOT NULL,
    node      VARCHAR(64) NOT NULL,
    message   BLOB NOT NULL,
    detail    BLOB NOT NULL,
    fired     BIGINT NOT NULL,
    cleared   BIGINT,
    told      VARCHAR(16) NOT NULL
);

-- An empty rule or node stands for all.
CREATE TABLE silences (
    rule_name VARCHAR(40) NOT NULL,
    node      VARCHAR(64) NOT NULL,
    ends      BIGINT NOT NULL,
    PRIMARY KEY (rule_name, node)
);

-- A message is here until it has been delivered.
CREATE TABLE outbox (
    id      BIGINT NOT NULL PRIMARY KEY,
    channel BLOB NOT NULL,
    created BIGINT NOT NULL,
    subject BLOB NOT NULL,
    body    MEDIUMBLOB NOT NULL
);

-- The subject is a board's MAC, or the plugin whose speed-up it is.
CREATE TABLE benchmark_scores (
    started     BIGINT NOT NULL,
    subject     VARCHAR(64) NOT NULL,
    test        VARCHAR(40) NOT NULL,
    score       DOUBLE NOT NULL,
    all_members BOOLEAN NOT NULL,
    PRIMARY KEY (started, subject, test)
);
