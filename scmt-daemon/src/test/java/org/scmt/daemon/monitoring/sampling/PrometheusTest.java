package org.scmt.daemon.monitoring.sampling;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;

class PrometheusTest {
    @Test
    void describesEachFamilyOnceAndUsesBaseUnits() {
        String page = Prometheus.page(
                List.of(
                        Fixtures.measured(1, Health.UP, Map.of("cpu", 12.5, "a\"b", 3.0)),
                        Fixtures.measured(2, Health.DOWN, Map.of())),
                List.of());

        assertThat(page).startsWith("""
                # HELP scmt_node_up 1 while the daemon has a session with it.
                # TYPE scmt_node_up gauge
                scmt_node_up{node="node-1"} 1
                scmt_node_up{node="node-2"} 0
                """);
        assertThat(page.lines())
                .contains(
                        "scmt_node_info{node=\"node-1\",model=\"Raspberry Pi 4\",architecture=\"arm64\",system=\"debian 12\"} 1",
                        "scmt_node_cpu_ratio{node=\"node-1\"} 0.125",
                        "scmt_node_own{node=\"node-1\",name=\"a\\\"b\"} 3",
                        "# TYPE scmt_port_sent_bytes_total counter",
                        "scmt_port_sent_bytes_total{node=\"node-1\",port=\"eth0\"} 6");
    }
}
