CREATE TABLE queues (
    name       VARCHAR(32) NOT NULL PRIMARY KEY,
    weight     INT NOT NULL,
    retries    INT NOT NULL,
    nice_after BIGINT NOT NULL
);
INSERT INTO queues VALUES ('default', 1, 2, 0);

-- The words of the command are each ended by NUL. A slurm_id of 0 means that Slurm does not have it.
CREATE TABLE jobs (
    id          INT NOT NULL PRIMARY KEY,
    user_name   VARCHAR(32) NOT NULL,
    queue_name  VARCHAR(32) NOT NULL,
    description BLOB NOT NULL,
    mail        BLOB NOT NULL,
    submitted   BIGINT NOT NULL,
    words       BLOB NOT NULL,
    directory   BLOB NOT NULL,
    tasks       INT NOT NULL,
    retries     INT NOT NULL,
    state       VARCHAR(16) NOT NULL,
    slurm_id    BIGINT NOT NULL,
    reruns      INT NOT NULL,
    nodes       BLOB NOT NULL,
    started     BIGINT,
    ended       BIGINT,
    exit_status INT,
    reason      BLOB NOT NULL
);

-- Which of its jobs are done is in the sweep's own folder.
CREATE TABLE sweeps (
    id          INT NOT NULL PRIMARY KEY,
    user_name   VARCHAR(32) NOT NULL,
    queue_name  VARCHAR(32) NOT NULL,
    description BLOB NOT NULL,
    mail        BLOB NOT NULL,
    submitted   BIGINT NOT NULL,
    plan_file   BLOB NOT NULL,
    jobs        INT NOT NULL,
    state       VARCHAR(16) NOT NULL,
    done        INT NOT NULL,
    failed      INT NOT NULL,
    reason      BLOB NOT NULL
);

-- Mail to the owners of jobs and sweeps, until it has been delivered.
CREATE TABLE job_mail (
    id        BIGINT NOT NULL AUTO_INCREMENT PRIMARY KEY,
    recipient BLOB NOT NULL,
    created   BIGINT NOT NULL,
    subject   BLOB NOT NULL,
    body      BLOB NOT NULL
);

CREATE TABLE node_policies (
    mac    VARCHAR(17) NOT NULL PRIMARY KEY,
    policy BLOB NOT NULL
);
