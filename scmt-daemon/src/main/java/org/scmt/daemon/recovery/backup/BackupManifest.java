package org.scmt.daemon.recovery.backup;

/**
 * The first file of a backup.
 *
 * @param format of the archive itself
 * @param tables the database's schema version
 */
public record BackupManifest(int format, int tables, String cluster, String made) {
    static final String FILE = "scmt-backup.json";
    static final int FORMAT = 2;
}
