package org.scmt.api.base;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.invoked.Refusal;

class AddressesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "00:1e:06:30:0a:01",
                "0:1e:6:30:a:1",
                "00-1E-06-30-0A-01",
                "001e.0630.0a01",
                "001E06300A01",
                "001e06-300a01",
                "00 1e 06 30 0a 01",
                " 00:1e:06:30:0a:01\r\n"
            })
    void everySpellingIsOneMac(String spelling) {
        assertThat(Mac.parse(spelling)).hasToString("00:1e:06:30:0a:01");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "00:1e:06:30:0a",
                "00:1e:06:30:0a:01:02",
                "00:1e:06:30:0a:0g",
                "000:1e:06:30:0a:01",
                "0:0:0:0:0:0",
                "ff:ff:ff:ff:ff:ff",
                "00:1e:06:30:0a:01; reboot"
            })
    void aBadMacIsRefusedWithAnExample(String text) {
        assertThatThrownBy(() -> Mac.parse(text)).isInstanceOf(Refusal.class).hasMessageContaining("such as");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "10.46.0", "10.46.0.256", "10.46.0.010", "10.46.0.1.", "node-1", "::1", "١٠.46.0.1"})
    void aBadAddressIsRefused(String text) {
        assertThatThrownBy(() -> Ipv4.parse(text)).isInstanceOf(Refusal.class);
    }

    @Test
    void additionCarries() {
        assertThat(Ipv4.parse("10.46.1.1").plus(255)).hasToString("10.46.2.0");
        assertThat(Ipv4.parse("192.168.255.250").plus(10)).hasToString("192.169.0.4");
    }

    @Property(seed = "1")
    void aMacSurvivesPrintingWithOrWithoutLeadingZeros(@ForAll @LongRange(min = 1, max = 0xffff_ffff_fffeL) long bits) {
        Mac mac = new Mac(bits);
        assertThat(Mac.parse(mac.toString())).isEqualTo(mac);
        assertThat(Mac.parse(mac.toString().replaceAll("\\b0(?=\\w)", ""))).isEqualTo(mac);
    }

    @Property(seed = "2")
    void anAddressSurvivesPrinting(@ForAll @LongRange(max = 0xffff_ffffL) long bits) {
        assertThat(Ipv4.parse(new Ipv4(bits).toString()).bits()).isEqualTo(bits);
    }

    @Property(seed = "3")
    void aQuotedTextIsOneShortHarmlessLine(@ForAll String text) {
        assertThat(Text.quote(text + "\033[2J\r\n"))
                .hasSizeLessThanOrEqualTo(62)
                .doesNotContain("\033", "\n", "\r");
    }
}
