-- Where a cluster file got the setting from: env:NAME or file:PATH.
ALTER TABLE plugin_settings ADD COLUMN source_key BLOB;
