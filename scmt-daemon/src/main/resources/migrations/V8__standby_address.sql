-- Whether a master's keepalived runs and can be told of the lease.
ALTER TABLE masters ADD COLUMN addressable BOOLEAN NOT NULL DEFAULT TRUE;
