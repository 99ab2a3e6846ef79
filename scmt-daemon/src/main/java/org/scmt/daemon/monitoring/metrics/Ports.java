package org.scmt.daemon.monitoring.metrics;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Objects;
import java.util.function.ObjDoubleConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.conditions.Metric;

/** Reads the network ports in a sample, and reports their totals. */
record Ports(Sample sample, CounterRates counters, ObjDoubleConsumer<Metric> sums) {

    /** Physical ports. The traffic of any other interface also passes through one, or never leaves the host. */
    private static final Pattern REAL =
            Pattern.compile("(?!lo$|docker|veth|virbr|br[-0-9]|bond|tun|tap|wg|ib[0-9pPsod])[\\w-]{1,15}");

    private static final Pattern LANE = Pattern.compile("ib ([\\w-]{1,30} [0-9]{1,3})/counters/port_rcv_data");
    private static final int MAX_LANES = 32;
    /** InfiniBand counts 4-byte words. */
    private static final int WORD_BYTES = 4;

    List<HostMetrics.Port> read() {
        List<HostMetrics.Port> ethernet = sample.lines("net").stream()
                .map(Sample::words)
                .filter(words -> words.length > 11 && (REAL.matcher(words[0]).matches() || isCable(words[0])))
                .map(words -> port(
                        words[0],
                        HostMetrics.ETHERNET,
                        Sample.number(words, 1),
                        Sample.number(words, 9),
                        Sample.number(words, 3) + Sample.number(words, 11),
                        sample.first((isCable(words[0]) ? "link " : "speed ") + words[0])))
                .toList();
        List<HostMetrics.Port> infiniband = sample.parts().keySet().stream()
                .filter(key -> key.startsWith("ib "))
                .map(LANE::matcher)
                .filter(Matcher::matches)
                .map(lane -> lane.group(1))
                .sorted()
                .limit(MAX_LANES)
                .map(this::lane)
                .toList();
        ethernet.stream()
                .filter(port -> isCable(port.name()) && port.speed() != null)
                .forEach(port -> sums.accept(Metric.LINK_SPEED, requireNonNull(port.speed())));
        // The cluster interface may be a bridge or a VLAN on a physical port.
        List<HostMetrics.Port> real = ethernet.stream()
                .filter(port -> REAL.matcher(port.name()).matches())
                .toList();
        sum(real.isEmpty() ? ethernet : real, Metric.NET_IN, Metric.NET_OUT, Metric.NET_ERRORS);
        sum(infiniband, Metric.IB_IN, Metric.IB_OUT, Metric.IB_ERRORS);
        return Stream.concat(ethernet.stream(), infiniband.stream()).toList();
    }

    private boolean isCable(String name) {
        return sample.parts().containsKey("link " + name) && name.matches("[\\w.-]{1,15}");
    }

    private HostMetrics.Port lane(String lane) {
        String count = "ib " + lane + "/counters/";
        return port(
                lane.replace(' ', ':'),
                HostMetrics.INFINIBAND,
                WORD_BYTES * sample.first(count + "port_rcv_data"),
                WORD_BYTES * sample.first(count + "port_xmit_data"),
                sample.column(count + "port_rcv_errors", 0).sum()
                        + sample.column(count + "symbol_error", 0).sum(),
                1000 * sample.first("ib " + lane + "/rate"));
    }

    private HostMetrics.Port port(String name, String type, double in, double out, double errors, double speed) {
        Double rateIn = known(Math.rint(counters.rate(name + " in", in)));
        Double rateOut = known(Math.rint(counters.rate(name + " out", out)));
        Double megabits = speed > 0 ? known(speed) : null;
        return new HostMetrics.Port(
                name,
                type,
                (long) in,
                (long) out,
                (long) errors,
                rateIn,
                rateOut,
                megabits,
                isCable(name),
                null,
                null,
                null);
    }

    private void sum(List<HostMetrics.Port> ports, Metric in, Metric out, Metric errors) {
        sum(in, ports.stream().map(HostMetrics.Port::rateIn));
        sum(out, ports.stream().map(HostMetrics.Port::rateOut));
        sum(errors, ports.stream().map(port -> known(counters.rate(port.name() + " errors", (double) port.errors()))));
    }

    private void sum(Metric metric, Stream<@Nullable Double> rates) {
        rates.filter(Objects::nonNull).reduce(Double::sum).ifPresent(sum -> sums.accept(metric, sum));
    }

    private static @Nullable Double known(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
