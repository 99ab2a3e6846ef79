-- The plugin.yaml of each plugin in use, as it was when the plugin last had no problem.
CREATE TABLE plugin_manifests (
    plugin   VARBINARY(40) NOT NULL PRIMARY KEY,
    manifest MEDIUMBLOB NOT NULL
);
