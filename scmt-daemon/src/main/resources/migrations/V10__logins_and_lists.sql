-- The dashboard's logins. Neither the cookie nor the token can be worked out from a row.
CREATE TABLE logins (
    hash     VARCHAR(32) NOT NULL PRIMARY KEY,
    token_id VARCHAR(32) NOT NULL,
    ends     BIGINT NOT NULL
);

CREATE INDEX jobs_by_end ON jobs (ended DESC, id DESC);
-- H2 reads an index in one direction only.
CREATE INDEX events_newest_first ON events (id DESC);
CREATE INDEX events_by_node ON events (node, id DESC);
