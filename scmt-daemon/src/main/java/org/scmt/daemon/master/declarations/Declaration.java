package org.scmt.daemon.master.declarations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import org.scmt.api.base.Text;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.invoked.Refusal;

/** A package, a file or a service that the nodes of a scope must have. */
public sealed interface Declaration {
    /** A file's name is its path. */
    String name();

    NodeScope scope();

    /** The noun for its kind, such as package. */
    String kind();

    /** Its kind and its name. Declarations may share a label if their scopes differ. */
    default String label() {
        return kind() + " " + name();
    }

    record OfPackage(String name, NodeScope scope) implements Declaration {
        public static final String KIND = "package";

        @Override
        public String kind() {
            return KIND;
        }

        /** To apt, a hyphen at the end means "remove". */
        public static String parseName(String typed) {
            String name = typed.strip();
            if (!name.matches("[A-Za-z0-9][\\w.+-]{0,99}(?<!-)")) {
                throw Refusal.badInput(Text.quote(typed) + " is not a package name. Give one name, with no version.");
            }
            return name;
        }
    }

    /**
     * A file.
     *
     * @param owner a user, and perhaps a colon and a group
     * @param restart the unit to restart when the content changes, or empty
     */
    record OfFile(String name, NodeScope scope, Content content, int mode, String owner, String restart)
            implements Declaration {
        public static final String KIND = "file";

        @Override
        public String kind() {
            return KIND;
        }
    }

    record OfService(String name, NodeScope scope, boolean running) implements Declaration {
        public static final String KIND = "service";

        /** The ending .service is optional, and is dropped. */
        public static String parseName(String typed) {
            if (!typed.strip().matches("\\w[\\w:.@-]{0,199}")) {
                throw Refusal.badInput(
                        Text.quote(typed) + " is not the name of a systemd unit. Give one name, such as nginx.");
            }
            return typed.strip().replaceFirst("\\.service$", "");
        }

        @Override
        public String kind() {
            return KIND;
        }
    }

    /**
     * What a file holds.
     *
     * @param reference the name of the file or variable that it came from, or empty
     */
    record Content(FolderFile.Small file, boolean template, Source source, String reference) {
        public static Content of(byte[] bytes, boolean template, Source source, String reference) {
            return new Content(new FolderFile.Small(0600, new String(bytes, ISO_8859_1)), template, source, reference);
        }

        public byte[] bytes() {
            return file.bytes().getBytes(ISO_8859_1);
        }

        @Override
        public String toString() {
            return "content " + file.digest();
        }
    }

    enum Source {
        TEXT,
        FILE,
        VARIABLE
    }
}
