package org.scmt.daemon.nodes.heartbeat;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;

class FailureDetectorTest {
    /** A round is s if sshd answered, k if only the kernel did, and . if nothing did. */
    @ParameterizedTest
    @CsvSource({
        "UP, true, s.s.....s, UP",
        "UP, true, s.....k....., UP",
        "UP, true, s......, DOWN",
        "UP, true, skkkkkkkkkkkkkkkkkkkk, UP",
        "UP, false, skkkk, UP",
        "UP, false, skkkkkkkkkkkk, UNAVAILABLE",
        "DOWN, false, .., DOWN",
        "DOWN, false, .......k, UNAVAILABLE",
        "UNAVAILABLE, false, k......, DOWN"
    })
    void healthFollowsTheEvidence(Health start, boolean linked, String rounds, Health expected) {
        assertThat(after(rounds, start, linked, false)).isEqualTo(expected);
    }

    @Test
    void aNodeThatChangesItsAddressIsGivenLonger() {
        assertThat(after(".".repeat(19), Health.UP, false, true)).isEqualTo(Health.UP);
        assertThat(after(".".repeat(20), Health.UP, false, true)).isEqualTo(Health.DOWN);
    }

    private static Health after(String rounds, Health start, boolean linked, boolean moving) {
        FailureDetector detector = FailureDetector.FRESH;
        Health health = start;
        for (int round = 0; round < rounds.length(); round++) {
            detector = detector.next(true, rounds.charAt(round) == 's', rounds.charAt(round) == 'k');
            health = detector.judge(health, linked, moving);
        }
        return health;
    }

    @Test
    void aRefusalIsAnAnswer() throws IOException {
        assertThat(TcpProbe.on(new InetSocketAddress(InetAddress.getLoopbackAddress(), Fixtures.freePort()))
                        .wasAnswered())
                .isTrue();
    }
}
