package org.scmt.daemon.recovery.standby;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.daemon.app.Fixtures;
import org.scmt.invoked.Json;

class InvitationTest {
    static final Invitation WHOLE = new Invitation(
            "jdbc:mysql://127.0.0.1:7271/scmt",
            "scmt",
            "the password",
            EncryptedStore.newSecret(),
            "10.46.1.1",
            new Replica.Access(16, "10.46.1.1", "10.46.255.1", "one\nkey", "another\nkey"),
            List.of());

    @TempDir
    Path folder;

    Invitation read(String text) throws IOException {
        return Invitation.read(Fixtures.write(folder.resolve("invitation"), text));
    }

    @Test
    void itSurvivesAnEditorOnWindows() throws IOException {
        assertThat(read("\uFEFF" + Json.write(WHOLE) + "\r\n\r\n")).isEqualTo(WHOLE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"url", "key", "prefix", "inviter", "groupKey"})
    void oneThatLacksAValueIsRefusedWithoutItsSecrets(String name) {
        String damaged = Json.write(WHOLE).replaceFirst("\"" + name + "\":[^,]*,", "");
        assertThatThrownBy(() -> read(damaged))
                .hasMessageContaining("is not an invitation")
                .hasMessageNotContaining(WHOLE.password());
    }
}
