package org.scmt.daemon.monitoring.alerts;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Durations;
import org.scmt.api.base.Find;
import org.scmt.api.base.Note;
import org.scmt.api.base.Text;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.monitoring.AlertCalls;
import org.scmt.api.monitoring.AlertInfo;
import org.scmt.api.monitoring.AlertSetup;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.conditions.AlertRule;
import org.scmt.daemon.federation.ClusterView;
import org.scmt.daemon.federation.Federation;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.master.reports.Selection;
import org.scmt.daemon.monitoring.delivery.Channel;
import org.scmt.daemon.monitoring.delivery.Notification;
import org.scmt.daemon.monitoring.delivery.Outbox;
import org.scmt.daemon.monitoring.sampling.Monitor;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.ListSearch;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** Listing, silencing and testing alerts. */
public record AlertActions(
        Alerts alerts,
        Silences silences,
        Outbox outbox,
        Monitor monitor,
        Reconciler reconciler,
        Federation federation) {
    private static final Duration LONGEST_SILENCE = Duration.ofDays(366);

    public void addTo(Router router) {
        router.add(
                AlertCalls.ALERTS,
                Role.VIEWER,
                (request, call) -> Stream.concat(
                                alerts.list(request.all()).stream(),
                                federation.views().stream().flatMap(ClusterView::markedAlerts))
                        .forEach(call::send));
        router.add(AlertCalls.FIND_CLEARED, Role.VIEWER, this::findCleared);
        router.add(AlertCalls.ALERT_SETUP, Role.VIEWER, (request, call) -> call.send(setup()));
        router.addChange(AlertCalls.SILENCE, "alerts silence", this::silence, AlertActions::summary);
        router.addChange(AlertCalls.UNSILENCE, "alerts unsilence", this::unsilence, AlertActions::summary);
        router.addChange(AlertCalls.TEST_ALERTS, "alerts test", this::test, request -> "");
    }

    private void findCleared(Find request, Call<AlertInfo> call) {
        Stream<AlertInfo> cleared = alerts.list(true).stream()
                .filter(alert -> alert.cleared() != null)
                .sorted(Comparator.comparing((AlertInfo alert) -> Instant.parse(alert.cleared()))
                        .reversed());
        new ListSearch(request, call.caller())
                .page(cleared, alert -> ListSearch.text(alert.rule(), alert.node(), alert.detail(), alert.message()))
                .forEach(call::send);
    }

    public AlertSetup setup() {
        List<HostMetrics> hosts = monitor.hosts();
        return new AlertSetup(
                alerts.rules().stream()
                        .map(rule -> new AlertSetup.Rule(
                                rule.name(),
                                rule.condition().text(),
                                rule.duration().toSeconds(),
                                rule.likelyMistake(hosts).orElse(null)))
                        .toList(),
                silences.list(),
                alerts.channels().stream().map(Channel::name).toList(),
                outbox.undelivered());
    }

    private static String summary(AlertCalls.Silence request) {
        return Objects.requireNonNullElse(request.rule(), "every alert") + " on "
                + Objects.requireNonNullElse(request.nodes(), "every host");
    }

    private void silence(AlertCalls.Silence request, Call<Note> call) {
        Duration time = Durations.parse(Objects.requireNonNullElse(request.time(), "1h"));
        if (time.isZero() || time.compareTo(LONGEST_SILENCE) > 0) {
            throw Refusal.badInput(
                    "A silence lasts from a second to a year. To switch a rule off, see alerts.rules in the settings.");
        }
        silences.add(
                rule(request),
                nodes(request),
                Instant.now().truncatedTo(ChronoUnit.SECONDS).plus(time));
        call.send(new Note(
                "Silenced " + Text.line(summary(request), 200) + " for " + Durations.exactly(time.toSeconds()) + "."));
    }

    private void unsilence(AlertCalls.Silence request, Call<Note> call) {
        // A listed silence can be ended even if its rule no longer exists.
        boolean listed = silences.list().stream()
                .anyMatch(one ->
                        Objects.equals(one.rule(), request.rule()) && Objects.equals(one.nodes(), request.nodes()));
        boolean ended = listed
                ? silences.lift(
                        request.rule(),
                        request.nodes() == null ? List.of() : List.copyOf(NodeSets.expand(request.nodes())))
                : silences.lift(rule(request), nodes(request));
        if (!ended) {
            throw Refusal.badInput(
                    "No silence matches exactly. Give the same rule and hosts as in 'scmt alerts rules', or end every silence with --all.");
        }
        call.send(new Note("The silence has ended."));
    }

    private @Nullable String rule(AlertCalls.Silence request) {
        List<String> known = alerts.rules().stream().map(AlertRule::name).toList();
        String rule = request.rule() == null ? null : Spelling.key(request.rule());
        if (rule != null && !known.contains(rule)) {
            throw Refusal.badInput("There is no rule " + Text.quote(rule) + ". " + Spelling.suggest(rule, known));
        }
        return rule;
    }

    private List<String> nodes(AlertCalls.Silence request) {
        ClusterStatus status = reconciler.status();
        return request.nodes() == null
                ? List.of()
                : Selection.parse(request.nodes(), status).names(status.plan());
    }

    private void test(Arguments.Nothing request, Call<Note> call) {
        if (alerts.channels().isEmpty()) {
            throw Refusal.badInput(
                    "Alerts are not sent yet. Set alerts.email or alerts.webhook in /etc/scmt/scmt.yaml.");
        }
        Notification notification =
                Notification.test(reconciler.state().settings().cluster().name());
        List<String> failures = new ArrayList<>();
        for (Channel channel : alerts.channels()) {
            try {
                channel.deliver(notification.subject(), channel.bodyOf(notification));
                call.send(new Note("Sent a test by " + channel.name() + "."));
            } catch (IOException e) {
                failures.add("No test was sent by " + channel.name() + ": " + e.getMessage() + ".");
            }
        }
        if (!failures.isEmpty()) {
            throw Refusal.failed(String.join("\n", failures));
        }
    }
}
