package org.scmt.daemon.monitoring.delivery;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.AlertInfo;

/** One message about alerts. It is also the webhook's JSON, and chat services show its text field. */
public record Notification(String cluster, String subject, String text, List<AlertInfo> alerts) {
    private static final int MAX_SUBJECT = 150;

    private record Heading(String state, String rule, String message) {}

    public static Notification of(String cluster, List<AlertInfo> alerts) {
        Map<Heading, List<AlertInfo>> sections = new LinkedHashMap<>();
        alerts.stream()
                .sorted(Comparator.comparing(alert -> alert.cleared() != null))
                .forEach(alert -> sections.computeIfAbsent(
                                new Heading(alert.state(), alert.rule(), alert.message()), first -> new ArrayList<>())
                        .add(alert));
        List<String> titles = new ArrayList<>();
        List<String> paragraphs = new ArrayList<>();
        sections.forEach((heading, alike) -> {
            boolean firing = alike.get(0).cleared() == null;
            String title = heading.rule() + (firing ? " on " : " cleared on ") + nodesOf(alike);
            titles.add(title);
            paragraphs.add(firing ? title + "\n" + heading.message() + details(alike) : title);
        });
        return new Notification(
                cluster,
                Text.line("[" + cluster + "] " + String.join("; ", titles), MAX_SUBJECT),
                String.join("\n\n", paragraphs),
                alerts);
    }

    public static Notification test(String cluster) {
        return new Notification(
                cluster,
                "[" + cluster + "] A test",
                "This is a test. Alerts of the cluster " + cluster + " come this way.",
                List.of());
    }

    private static String details(List<AlertInfo> alike) {
        return alike.stream()
                .collect(Collectors.groupingBy(AlertInfo::detail, LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(same -> "\n  " + nodesOf(same.getValue()) + ": " + same.getKey())
                .collect(joining());
    }

    private static String nodesOf(List<AlertInfo> alerts) {
        return NodeSets.fold(alerts.stream().map(AlertInfo::node).toList());
    }
}
