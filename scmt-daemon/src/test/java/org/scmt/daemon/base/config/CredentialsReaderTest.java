package org.scmt.daemon.base.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.daemon.app.Fixtures;
import org.scmt.invoked.Refusal;

class CredentialsReaderTest {
    @TempDir
    Path etc;

    List<Credential> read(String text) {
        return CredentialsReader.read(Fixtures.write(etc.resolve("credentials.yaml"), text));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0123", "no", "null", "~", "1e3", "0x1F", "12:30", "pass word", "pässword"})
    void aPasswordIsText(String password) {
        assertThat(read("\ufeff- User: pi\r\n\r\n  password: " + password + "\r\n"))
                .containsExactly(new Credential("pi", password, null));
    }

    @Test
    void theShippedFileStartsWithOdroid() {
        assertThat(CredentialsReader.read(Fixtures.PROJECT.resolve("packaging/etc/credentials.yaml")))
                .startsWith(new Credential("odroid", "odroid", null));
    }

    @Test
    void aKeyMayBeRelativeToTheFile() {
        Path key = Fixtures.write(etc.resolve("keys/pi"), "");
        assertThat(read("- {user: pi, key: keys/pi}")).containsExactly(new Credential("pi", null, key));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "password: #hush",
                "password: *hush",
                "password: !hush",
                "password: &hush x",
                "password: [hush",
                "password: {hush}",
                "password: hush: x",
                "pasword: hush",
                "hush:",
                "password:hush",
                "password: \"hush\\n\"",
                "key: /hush"
            })
    void aMistypedLoginIsRefusedWithoutShowingIt(String line) {
        assertThatThrownBy(() -> read("- user: pi\n  " + line + "\n"))
                .isInstanceOf(Refusal.class)
                .hasMessageContaining("credentials.yaml:")
                .hasMessageNotContaining("hush");
    }

    @Test
    void aForgottenDashIsNotTakenAsOneLogin() {
        assertThatThrownBy(() -> read("- user: a\n  password: b\n  user: c\n  password: d\n"))
                .hasMessageContaining(":3: user is given twice");
    }
}
