CREATE TABLE frameworks (
    id         INT NOT NULL PRIMARY KEY,
    user_name  VARCHAR(32) NOT NULL,
    name       VARCHAR(32) NOT NULL,
    queue_name VARCHAR(32) NOT NULL,
    directory  BLOB NOT NULL,
    weight     INT NOT NULL,
    priority   INT NOT NULL
);

-- The framework whose task the job is, or 0.
ALTER TABLE jobs ADD COLUMN framework INT NOT NULL DEFAULT 0;
CREATE INDEX jobs_by_framework ON jobs (framework, id);

-- Each state that a task has reached, as JSON, until its framework confirms it.
CREATE TABLE task_updates (
    id        BIGINT NOT NULL PRIMARY KEY,
    framework INT NOT NULL,
    task      BLOB NOT NULL
);
CREATE INDEX task_updates_by_framework ON task_updates (framework, id);
