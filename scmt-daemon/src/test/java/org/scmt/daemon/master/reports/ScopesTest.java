package org.scmt.daemon.master.reports;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.master.planner.ClusterState;
import org.scmt.daemon.master.planner.Host;
import org.scmt.daemon.master.planner.Node;
import org.scmt.daemon.master.reconciler.ClusterStatus;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.nodes.devices.Device;

class ScopesTest {
    static final List<String> WORDS = List.of(
            "node-1",
            "node-[2-4]",
            "NODE-[1,5]",
            "00:00:00:00:00:03",
            "@odd",
            "@even",
            "@all",
            "@app",
            "node-?",
            "*-[2-3]");

    static ClusterStatus cluster(int... ids) {
        return SelectionTest.cluster(Arrays.stream(ids)
                .mapToObj(id -> SelectionTest.node(id, id == 2 ? Health.DOWN : Health.UP, id % 2 == 0 ? "even" : "odd"))
                .toArray(Device[]::new));
    }

    static NodeScope parse(String text, ClusterState state) {
        return new Scopes(state, Set.of("odd", "even")).parse(text, List.of(), (group, reason) -> {});
    }

    static Set<String> covered(NodeScope scope, ClusterState state) {
        return state.nodes().stream()
                .map(Node::host)
                .filter(host -> state.covers(scope, host))
                .map(Host::name)
                .collect(Collectors.toSet());
    }

    static String anySet(Random random) {
        StringBuilder text = new StringBuilder(WORDS.get(random.nextInt(WORDS.size())));
        for (int more = random.nextInt(5); more > 0; more--) {
            text.append(",!&^ ".charAt(random.nextInt(5))).append(WORDS.get(random.nextInt(WORDS.size())));
        }
        return text.toString();
    }

    @Property(tries = 500, seed = "1")
    void aScopeCoversWhatItsSetSelects(@ForAll long seed) {
        String text = anySet(new Random(seed));
        ClusterState state = cluster(1, 2, 3, 4, 5).state();
        Set<String> selected = NodeSets.expand(
                text.toLowerCase(Locale.ROOT).replace("00:00:00:00:00:03", "node-3"),
                group -> new Groups(state).get(group).nodes());

        NodeScope scope = parse(text, state);

        assertThat(covered(NodeScope.ofStored(scope.stored()), state)).as(text).isEqualTo(selected);
    }

    @Property(tries = 500, seed = "2")
    void aScopesTextMeansTheSameAfterNodesHaveGone(@ForAll long seed) {
        NodeScope scope = parse(anySet(new Random(seed)), cluster(1, 2, 3, 4, 5).state());
        ClusterState later = cluster(2, 4, 6).state();
        Scopes scopes = new Scopes(later, Set.of());

        NodeScope again = parse(scopes.textOf(scope), later);

        assertThat(covered(again, later)).isEqualTo(covered(scope, later));
        assertThat(scopes.textOf(again)).isEqualTo(scopes.textOf(scope));
    }

    @Test
    void aScopeFollowsAGroupButNotHealth() {
        ClusterState before = cluster(1, 2).state();
        ClusterState after = SelectionTest.cluster(
                        SelectionTest.node(1, Health.DOWN, "even"), SelectionTest.node(2, Health.UP, "odd"))
                .state();

        assertThat(covered(parse("@odd", before), after)).containsExactly("node-2");
        assertThat(covered(parse("@up", before), after)).containsExactly("node-1");
    }

    @Test
    void aPluginsOwnGroupStandsForTheNodesThatItHasNow() {
        ClusterState state = cluster(1, 2, 3).state();
        List<String> unfollowed = new ArrayList<>();
        Scopes scopes = new Scopes(state, Set.of());

        NodeScope scope = scopes.parse("@app,node-1", List.of("App"), (group, reason) -> unfollowed.add(group));

        assertThat(scopes.textOf(scope)).isEqualTo("node-[1,3]");
        assertThat(unfollowed).containsExactly("app");
    }
}
