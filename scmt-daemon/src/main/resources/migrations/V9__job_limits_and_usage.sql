-- Times are in seconds, and 0 is no limit.
ALTER TABLE queues ADD COLUMN default_time BIGINT NOT NULL DEFAULT 0;
ALTER TABLE queues ADD COLUMN max_time BIGINT NOT NULL DEFAULT 0;
ALTER TABLE queues ADD COLUMN max_cores INT NOT NULL DEFAULT 0;

-- As JSON. A job without any needs only its tasks.
ALTER TABLE jobs ADD COLUMN options MEDIUMBLOB;

-- The submitter's environment, which is deleted when the job ends.
CREATE TABLE job_environments (
    id          INT NOT NULL PRIMARY KEY,
    environment MEDIUMBLOB NOT NULL
);

-- Each time that Slurm ran something, with times in seconds since 1970. The number is that of the job or the sweep.
CREATE TABLE slurm_runs (
    slurm_id   BIGINT NOT NULL,
    started    BIGINT NOT NULL,
    ended      BIGINT NOT NULL,
    submitted  BIGINT NOT NULL,
    user_name  VARCHAR(256) NOT NULL,
    queue_name VARCHAR(32) NOT NULL,
    kind       VARCHAR(8) NOT NULL,
    number     BIGINT NOT NULL,
    cores      INT NOT NULL,
    PRIMARY KEY (slurm_id, started)
);
CREATE INDEX slurm_runs_by_end ON slurm_runs (ended);
