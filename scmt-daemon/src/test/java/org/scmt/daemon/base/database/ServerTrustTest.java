package org.scmt.daemon.base.database;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.config.Settings;

/** On a real MariaDB, with a certificate that is made as the manual says. */
class ServerTrustTest {
    @TempDir
    Path root;

    static Settings.DatabaseServer at(String url) {
        return new Settings.DatabaseServer(url, "root", "");
    }

    static String cipherOf(String url) {
        try (Database database = Database.onServer(at(url))) {
            return database.read(sql -> sql.select("SHOW SESSION STATUS LIKE 'Ssl_cipher'")
                    .map((row, context) -> row.getString(2))
                    .one());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            localhost/scmt                        | LOCAL
            127.0.0.1:3307/scmt                   | LOCAL
            localhost.example.org/scmt            | NONE
            localhost,db/scmt                     | NONE
            db/scmt?useSSL=true                   | NONE
            db/scmt?sslMode=VERIFY_IDENTITY       | CHOSEN
            db/scmt?sslMode=DISABLED&certificate= | PINNED
            """)
    void theUrlSaysHowTheServerIsKnown(String url, ServerTrust trust) {
        assertThat(ServerTrust.of(at("jdbc:mysql://" + url))).isEqualTo(trust);
    }

    @Test
    void onlyThePinnedCertificateWillDo() throws IOException {
        String key = root.resolve("key").toString();
        String pem = root.resolve("pem").toString();
        Fixtures.run(
                Map.of(),
                "openssl",
                "req",
                "-x509",
                "-newkey",
                "rsa:2048",
                "-nodes",
                "-subj",
                "/CN=db",
                "-keyout",
                key,
                "-out",
                pem);
        String fingerprint = Fixtures.run(Map.of(), "openssl", "x509", "-in", pem, "-noout", "-fingerprint", "-sha256")
                .lastLine()
                .split("=", 2)[1];
        try (SqlServer server = SqlServer.mariaDb(root, "--ssl-key=" + key, "--ssl-cert=" + pem)) {
            String url = server.newDatabase().url();
            assertThat(cipherOf(url + "&sslMode=DISABLED&certificate=" + fingerprint))
                    .isNotEmpty();
            assertThatThrownBy(() -> cipherOf(url + "&certificate=" + "0".repeat(64)))
                    .hasMessageContaining("names another");
        }
    }

    @Test
    void aPinIsNeverMetWithoutTls() throws IOException {
        try (SqlServer server = SqlServer.mariaDb(root, "--skip-ssl")) {
            String url = server.newDatabase().url();
            assertThat(cipherOf(url)).isEmpty();
            assertThatThrownBy(() -> cipherOf(url + "&certificate=" + "0".repeat(64)))
                    .hasMessageContaining("SSL");
        }
    }
}
