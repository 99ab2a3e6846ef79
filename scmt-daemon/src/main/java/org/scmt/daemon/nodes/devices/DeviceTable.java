package org.scmt.daemon.nodes.devices;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import org.jdbi.v3.core.Handle;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.base.database.Utf8;

/** Reads and writes the devices table. */
final class DeviceTable {
    private DeviceTable() {}

    static List<Device> load(Handle sql) {
        return sql.createQuery("SELECT * FROM devices")
                .map((row, context) -> device(row))
                .list();
    }

    /** Does not use REPLACE, which would resolve an id conflict by deleting the other board. */
    static void save(Handle sql, Device device) {
        Optional<Enrolment> enrolment = Optional.ofNullable(device.enrolment());
        delete(sql, device.mac());
        sql.execute(
                "INSERT INTO devices (mac, standing, lease, health, tenure, id, enrolment, host_key, facts, drained, group_names, node_key)"
                        + " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                device.mac().toString(),
                device.admissionState().name(),
                Objects.toString(device.lease(), null),
                device.health().name(),
                device.upCount(),
                enrolment.map(Enrolment::id).orElse(null),
                enrolment.map(Enrolment::serial).orElse(null),
                enrolment.map(Enrolment::hostKey).orElse(null),
                enrolment.map(known -> Utf8.bytes(known.facts().report())).orElse(null),
                device.labels().drained(),
                Utf8.bytes(String.join("\n", device.labels().groups())),
                enrolment.map(Enrolment::key).orElse(null));
    }

    static void delete(Handle sql, Mac mac) {
        sql.execute("DELETE FROM devices WHERE mac = ?", mac.toString());
    }

    private static Device device(ResultSet row) throws SQLException {
        String lease = row.getString("lease");
        String serial = row.getString("enrolment");
        return new Device(
                Mac.parse(row.getString("mac")),
                Device.AdmissionState.valueOf(row.getString("standing")),
                lease == null ? null : Ipv4.parse(lease),
                Health.valueOf(row.getString("health")),
                row.getInt("tenure"),
                serial == null
                        ? null
                        : new Enrolment(
                                row.getString("node_key"),
                                row.getInt("id"),
                                serial,
                                row.getString("host_key"),
                                Facts.parse(Utf8.text(row, "facts")),
                                labelsOf(row)));
    }

    private static NodeLabels labelsOf(ResultSet row) throws SQLException {
        String groups = row.getBytes("group_names") == null ? "" : Utf8.text(row, "group_names");
        return new NodeLabels(
                row.getBoolean("drained"), new TreeSet<>(groups.lines().toList()));
    }
}
