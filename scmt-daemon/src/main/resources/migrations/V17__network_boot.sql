-- An image is unpacked from a file or a URL, or is built if it has an architecture.
CREATE TABLE images (
    name         VARCHAR(40) NOT NULL PRIMARY KEY,
    folder       VARCHAR(32) NOT NULL,
    location     BLOB NOT NULL,
    sha256       VARCHAR(64) NOT NULL,
    architecture VARCHAR(8) NOT NULL,
    suite        VARCHAR(40) NOT NULL,
    is_default   BOOLEAN NOT NULL,
    scope        MEDIUMBLOB,
    platform     VARCHAR(16),
    bytes        BIGINT NOT NULL,
    unpacked     BIGINT NOT NULL
);

-- The root file system of each node that boots from the network.
CREATE TABLE roots (
    node_key      VARCHAR(36) NOT NULL PRIMARY KEY,
    folder        VARCHAR(32) NOT NULL,
    image         VARCHAR(40) NOT NULL,
    replaces      VARCHAR(36) NOT NULL,
    former_folder VARCHAR(32),
    former_image  VARCHAR(40),
    next_image    VARCHAR(40) NOT NULL
);
