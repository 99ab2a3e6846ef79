package org.scmt.daemon.alerts;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.scmt.api.AlertInfo;
import org.scmt.api.Text;
import org.scmt.api.nodeset.NodeSets;

/** One message, for people and for programs. It is also the webhook's JSON, whose text is what chat services show. */
public record Notice(String cluster, String subject, String text, List<AlertInfo> alerts) {
    private static final int MAX_SUBJECT = 150;

    private record Heading(String state, String rule, String message) {}

    static Notice of(String cluster, List<AlertInfo> alerts) {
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
        return new Notice(
                cluster,
                Text.line("[" + cluster + "] " + String.join("; ", titles), MAX_SUBJECT),
                String.join("\n\n", paragraphs),
                alerts);
    }

    public static Notice test(String cluster) {
        return new Notice(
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
