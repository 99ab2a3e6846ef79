package org.scmt.daemon.base.database;

import com.mysql.cj.conf.PropertySet;
import com.mysql.cj.log.Log;
import com.mysql.cj.protocol.ServerSession;
import com.mysql.cj.protocol.SocketConnection;
import com.mysql.cj.protocol.StandardSocketFactory;
import java.io.Closeable;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;
import org.scmt.invoked.CertificatePin;
import org.scmt.invoked.PortOwner;

/** The JDBC driver's socket factory. It verifies the server's identity before the driver logs in. */
@SuppressWarnings("TypeParameterUnusedInFormals") // The driver defines these signatures.
public final class ServerSockets extends StandardSocketFactory {
    private @Nullable CertificatePin pin;

    @Override
    public <T extends Closeable> T connect(String name, int number, PropertySet options, int limit) throws IOException {
        T socket = super.connect(name, number, options, limit);
        String fingerprint = options.exposeAsProperties().getProperty(ServerTrust.CERTIFICATE);
        if (fingerprint != null) {
            pin = new CertificatePin(fingerprint);
        } else if (rawSocket.getInetAddress().isLoopbackAddress()
                && options.exposeAsProperties().containsKey(ServerTrust.UNCHECKED)) {
            try {
                PortOwner.HERE.requireTrusted((InetSocketAddress) rawSocket.getRemoteSocketAddress());
            } catch (IOException e) {
                socket.close();
                throw e;
            }
        }
        return socket;
    }

    @Override
    public <T extends Closeable> T performTlsHandshake(SocketConnection connection, ServerSession session, Log log)
            throws IOException {
        T socket = super.performTlsHandshake(connection, session, log);
        try {
            Certificate shown = ((SSLSocket) socket).getSession().getPeerCertificates()[0];
            if (pin != null && !pin.matches(shown)) {
                throw new CertificateException(
                        "it shows the certificate " + CertificatePin.of(shown) + ", and database.url names another");
            }
            return socket;
        } catch (CertificateException e) {
            socket.close();
            throw new IOException(e.getMessage());
        }
    }
}
