package org.scmt.daemon.master.netboot;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Where an image comes from. With it, another master can make the image again. */
public sealed interface ImageSource {
    /** A file on the master, or a URL. */
    String location();

    /** A disk image or a root archive. An empty checksum is filled in at the first use. */
    record Download(String location, String sha256) implements ImageSource {
        public static Download parse(String typedLocation, @Nullable String sha256) {
            String location = typedLocation.strip();
            if (!location.matches("/\\P{Cc}{1,1000}")) {
                requireUrl(location, "an absolute path, or an http or https URL");
            }
            if (!location.matches("(?i).*\\.((img|raw)(\\.xz)?|tar(\\.(gz|xz|zst|bz2))?|tgz)")) {
                throw Refusal.badInput(
                        "An image's name ends in .img, .img.xz, .tar, .tar.gz, .tar.xz, .tar.zst or .tar.bz2. Unpack any other file first.");
            }
            String digest = Objects.toString(sha256, "").strip().toLowerCase(Locale.ROOT);
            if (!digest.matches("|[0-9a-f]{64}")) {
                throw Refusal.badInput(
                        Text.quote(digest) + " is not a SHA-256 checksum, which has 64 hexadecimal digits.");
            }
            return new Download(location, digest);
        }
    }

    /** Debian, built from the archive at that location. */
    record Build(String architecture, String suite, String location) implements ImageSource {
        public static final String USUAL_SUITE = "trixie";
        public static final String USUAL_MIRROR = "http://deb.debian.org/debian";

        public static Build parse(String typedArchitecture, @Nullable String typedSuite, @Nullable String mirror) {
            String architecture = typedArchitecture.strip().toLowerCase(Locale.ROOT);
            String suite = Objects.toString(typedSuite, USUAL_SUITE).strip().toLowerCase(Locale.ROOT);
            String location = Objects.toString(mirror, USUAL_MIRROR).strip();
            if (!architecture.matches("arm64|armhf|amd64")) {
                throw Refusal.badInput(
                        "The architecture is arm64, armhf or amd64, not " + Text.quote(typedArchitecture) + ".");
            }
            if (!suite.matches("[a-z]{1,40}")) {
                throw Refusal.badInput(
                        Text.quote(suite) + " is not a release of Debian. Write one such as " + USUAL_SUITE + ".");
            }
            requireUrl(location, "an http or https URL");
            return new Build(architecture, suite, location);
        }

        /** Its scheme, host and port, as the package cache knows a server. */
        public String server() {
            return location.replaceFirst("(?<=[^:/])/.*", "");
        }
    }

    /** Exports and events show the URL, so it has no place for a password or a token. */
    private static void requireUrl(String text, String expected) {
        if (!text.matches("https?://[A-Za-z0-9][A-Za-z0-9.-]{0,200}(:[0-9]{1,5})?/[\\w.~%+/=-]{0,1000}")) {
            throw Refusal.badInput("Give " + expected
                    + " with no login and no query. Download any other yourself, and name the file.");
        }
    }
}
