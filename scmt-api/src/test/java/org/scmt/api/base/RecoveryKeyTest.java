package org.scmt.api.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.scmt.invoked.Refusal;

class RecoveryKeyTest {
    static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    static final String KNOWN = "0123-4567-89AB-CDEF-GHJK-MNPQ-RSSZ";

    final Random random = new Random(8);

    /** Found by trying each checksum, of which exactly one must fit. */
    String seededKey() {
        StringBuilder secret = new StringBuilder();
        random.ints(26, 0, 32).forEach(place -> secret.append(ALPHABET.charAt(place)));
        List<String> sound = ALPHABET.chars()
                .boxed()
                .flatMap(one -> ALPHABET.chars().mapToObj(two -> secret + Character.toString(one) + (char) two))
                .filter(text -> catchThrowable(() -> RecoveryKey.parse(text)) == null)
                .toList();
        assertThat(sound).hasSize(1);
        return sound.get(0);
    }

    <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Keys on paper and passwords on boards depend on these. They were worked out with Python's hmac. */
    @Test
    void whatAKeyYieldsNeverChanges() {
        RecoveryKey key = RecoveryKey.parse(KNOWN);
        assertThat(key.text()).isEqualTo(KNOWN);
        assertThat(HexFormat.of().formatHex(key.derive("copies login")))
                .isEqualTo("00eed17ca9f5960f1234dfe0e41fa4979501aa40c25fb6c9f0407d2a5933674a");
        assertThat(key.consolePassword(Mac.parse("00:1E:06:30:0A:01"))).isEqualTo("f1kz-e9pv-bhjr-wwvd");
    }

    @Test
    void newKeysDifferAndAreReadBack() {
        assertThat(Stream.generate(() -> RecoveryKey.generate().text()).limit(50))
                .doesNotHaveDuplicates()
                .allSatisfy(text -> assertThat(RecoveryKey.parse(text).text()).isEqualTo(text));
    }

    @Test
    void itIsReadAsPeopleTypeIt() {
        for (int round = 0; round < 10; round++) {
            String key = seededKey();
            for (int way = 0; way < 30; way++) {
                StringBuilder typed = new StringBuilder(oneOf(List.of("", "\ufeff")));
                for (String letter : key.split("", 28)) {
                    String written = switch (letter) {
                        case "0" -> oneOf(List.of("0", "O", "o"));
                        case "1" -> oneOf(List.of("1", "I", "i", "L", "l"));
                        default -> oneOf(List.of(letter, Character.toString(Character.toLowerCase(letter.charAt(0)))));
                    };
                    typed.append(written).append(oneOf(List.of("", "", "-", " ", "\u00a0", "\u2013", "\r\n", "\t")));
                }
                assertThat(RecoveryKey.parse(typed.toString()).text().replace("-", ""))
                        .isEqualTo(key);
            }
        }
    }

    /** Ten bits of checksum let about one in a thousand through. */
    @Test
    void typingMistakesAreNoticedAndNotRepeated() {
        String key = seededKey();
        int unnoticed = 0;
        for (int place = 0; place < key.length(); place++) {
            for (char wrong :
                    ALPHABET.replace(key.substring(place, place + 1), "").toCharArray()) {
                String typed = key.substring(0, place) + wrong + key.substring(place + 1);
                Throwable refusal = catchThrowable(() -> RecoveryKey.parse(typed));
                if (refusal == null) {
                    unnoticed++;
                } else {
                    assertThat(refusal).hasMessageContaining("typing mistake").hasMessageNotContaining(typed);
                }
            }
        }
        assertThat(unnoticed).isLessThan(5);
        assertThatThrownBy(() -> RecoveryKey.parse(key.substring(1))).hasMessageContaining("this has 27");
    }

    @Test
    void anyOtherTextIsRefused() {
        for (int round = 0; round < 2000; round++) {
            StringBuilder text = new StringBuilder();
            random.ints(oneOf(List.of(0, 27, 28, 28, 29, 300)), 0, oneOf(List.of(0x100, 0x3000, 0x11000)))
                    .forEach(text::appendCodePoint);
            assertThatThrownBy(() -> RecoveryKey.parse(text.toString())).isInstanceOf(Refusal.class);
        }
    }
}
