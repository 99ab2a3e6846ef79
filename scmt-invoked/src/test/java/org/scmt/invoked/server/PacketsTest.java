package org.scmt.invoked.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Records inside a list of arguments. */
class PacketsTest {
    public record Order(List<Dish> dishes) {}

    public record Dish(String name, int count, List<String> extras) {}

    static Order order(String dishes) {
        String packet = "{\"version\":1,\"action\":\"order\",\"arguments\":{\"dishes\":" + dishes + "}}";
        return Packets.arguments(Packets.request(packet.getBytes(UTF_8)), Order.class);
    }

    @Test
    void whatAnItemLeavesOutIsEmpty() {
        assertThat(order("[{\"name\":\"soup\"}]").dishes()).containsExactly(new Dish("soup", 0, List.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [null]                          | of order has the wrong type
            ["soup"]                        | of order has the wrong type
            [{}]                            | needs the argument 'name'
            [{"name":"soup","count":"2"}]   | of an item of order has the wrong type
            [{"name":"soup","hot":true}]    | takes only these arguments: [name, count, extras]
            """)
    void aWrongItemIsNamed(String dishes, String complaint) {
        assertThatThrownBy(() -> order(dishes)).hasMessageContaining(complaint);
    }
}
