package org.scmt.daemon.rpc.access;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.apache.commons.lang3.ArrayUtils;
import org.scmt.api.base.Layout;
import org.scmt.api.base.Program;
import org.scmt.invoked.CertificatePin;

/** The daemon's TLS certificate, created on first use. Clients pin it, so its name and dates do not matter. */
public final class Certificate {
    private static final String ALIAS = "scmt";

    /** The key store format requires a password. The folder's permissions are what protects the key. */
    private static final String PASSWORD = "unused";

    private Certificate() {}

    public static SSLContext load(Layout layout) throws IOException {
        Path directory = Files.createDirectories(layout.data().resolve("tls"));
        Files.setPosixFilePermissions(directory, PosixFilePermissions.fromString("rwx------"));
        Path file = directory.resolve("server.p12");
        if (!Files.exists(file)) {
            make(file);
        }
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            Files.createDirectories(layout.data().resolve("keys"));
            Files.writeString(layout.fingerprint(), CertificatePin.of(store.getCertificate(ALIAS)) + "\n");
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, PASSWORD.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IOException(file + " is damaged. Delete it, and a new one is made", e);
        }
    }

    private static void make(Path file) throws IOException {
        String program = Path.of(System.getProperty("java.home"), "bin/keytool").toString();
        String[] key = {program, "-genkeypair", "-keyalg", "EC", "-dname", "CN=scmt", "-validity", "36500"};
        String[] store = {"-keystore", file.toString(), "-storepass", PASSWORD, "-alias", ALIAS};
        Program.Outcome keytool = Program.run(ArrayUtils.addAll(key, store));
        if (keytool.exit() != 0) {
            throw new IOException("keytool made no certificate: " + keytool.output());
        }
    }
}
