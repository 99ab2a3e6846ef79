-- A scope has a line for each term. See NodeScope.stored.
ALTER TABLE plugins ADD COLUMN scope MEDIUMBLOB;

-- The label is the kind, a space and the name. Only a file uses the columns from content on.
CREATE TABLE declarations (
    label          VARBINARY(700) NOT NULL,
    variant        INT NOT NULL,
    scope          MEDIUMBLOB NOT NULL,
    running        BOOLEAN NOT NULL,
    content        MEDIUMBLOB,
    is_template    BOOLEAN NOT NULL,
    content_source VARCHAR(8),
    source_name    BLOB,
    file_mode      INT,
    file_owner     VARCHAR(80),
    restart_unit   VARCHAR(255),
    PRIMARY KEY (label, variant)
);

-- The boards that a cluster file has named, until they are enrolled.
CREATE TABLE expected_boards (
    mac         VARCHAR(17) NOT NULL PRIMARY KEY,
    node_key    VARCHAR(36) NOT NULL,
    id          INT NOT NULL,
    group_names BLOB NOT NULL
);

CREATE TABLE group_rules (
    name      VARCHAR(40) NOT NULL PRIMARY KEY,
    rule_text BLOB NOT NULL
);
