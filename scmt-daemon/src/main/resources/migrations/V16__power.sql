-- The outlet that feeds each host. An admin has named it, or a switch has reported it.
CREATE TABLE power_outlets (
    mac      VARCHAR(17) NOT NULL PRIMARY KEY,
    device   VARCHAR(40) NOT NULL,
    outlet   VARCHAR(40) NOT NULL,
    reported BOOLEAN NOT NULL
);

-- How often a node was cycled because it hung, since it last stayed up.
CREATE TABLE power_cycles (
    mac    VARCHAR(17) NOT NULL PRIMARY KEY,
    cycles INT NOT NULL
);
