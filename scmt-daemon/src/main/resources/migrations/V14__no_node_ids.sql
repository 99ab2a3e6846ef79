ALTER TABLE plugins DROP COLUMN node_ids;
