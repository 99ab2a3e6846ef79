package org.scmt.invoked;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;

/** Trust in exactly one certificate, known by its SHA-256 fingerprint. */
public final class CertificatePin implements X509TrustManager {
    private final String fingerprint;
    private volatile String shown = "";

    /** Takes the fingerprint in either letter case, with or without colons. */
    public CertificatePin(String typed) {
        fingerprint = typed.strip().replace(":", "").toLowerCase(Locale.ROOT);
    }

    public static String of(Certificate certificate) throws CertificateException {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The fingerprint that a server shows, for trusting it on first use. */
    public static String shownAt(InetSocketAddress server, Duration waitLimit) throws IOException {
        CertificatePin none = new CertificatePin("");
        try {
            new InvokedClient(server, none, waitLimit, 0).close();
        } catch (SSLHandshakeException e) {
            if (none.shown.isEmpty()) {
                throw e;
            }
        }
        return none.shown;
    }

    /** Does the TLS handshake at once, so that nothing is sent to a server with another certificate. */
    Socket secure(Socket plain) throws IOException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, new TrustManager[] {this}, null);
            SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(plain, null, plain.getPort(), true);
            socket.startHandshake();
            return socket;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public boolean matches(Certificate certificate) throws CertificateException {
        return of(certificate).equals(fingerprint);
    }

    @Override
    public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
        shown = of(chain[0]);
        if (!shown.equals(fingerprint)) {
            throw new CertificateException("the server's certificate is not the pinned one");
        }
    }

    @Override
    public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
        throw new CertificateException("clients are known by their tokens");
    }

    @Override
    public X509Certificate[] getAcceptedIssuers() {
        return new X509Certificate[0];
    }
}
