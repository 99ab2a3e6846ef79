-- A node's key never changes. A new node gets a random one, and an existing node the MAC that it has now.
ALTER TABLE devices ADD COLUMN node_key VARCHAR(36);
UPDATE devices SET node_key = mac WHERE enrolment IS NOT NULL;

CREATE TABLE policies (
    node_key VARCHAR(36) NOT NULL PRIMARY KEY,
    policy   BLOB NOT NULL
);
INSERT INTO policies (node_key, policy) SELECT mac, policy FROM node_policies;
DROP TABLE node_policies;

-- A message stays here until it has been delivered. The topic is ALERT or JOB.
CREATE TABLE messages (
    id      BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    topic   VARCHAR(8) NOT NULL,
    channel VARBINARY(1000) NOT NULL,
    created BIGINT NOT NULL,
    subject BLOB NOT NULL,
    body    MEDIUMBLOB NOT NULL
);
INSERT INTO messages (topic, channel, created, subject, body) SELECT 'ALERT', channel, created, subject, body FROM outbox ORDER BY id;
INSERT INTO messages (topic, channel, created, subject, body) SELECT 'JOB', recipient, created, subject, body FROM job_mail ORDER BY id;
DROP TABLE outbox;
DROP TABLE job_mail;
