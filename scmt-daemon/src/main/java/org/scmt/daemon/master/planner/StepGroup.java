package org.scmt.daemon.master.planner;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Text;
import org.scmt.daemon.master.ledger.Announcement;
import org.scmt.daemon.master.ledger.StepId;
import org.scmt.daemon.master.plugins.StepOwner;
import org.scmt.daemon.master.steps.Step;
import org.scmt.daemon.master.steps.Trigger;

/**
 * The steps in one event directory of one owner, on one host.
 *
 * @param subject the node that master.newnode.d or master.removenode.d runs for
 */
public record StepGroup(
        Host host,
        StepOwner owner,
        Trigger trigger,
        @Nullable Announcement subject) {
    /** Identifies a step group. It stays the same when the scripts change. */
    public record Key(String target, String owner, Trigger trigger, String subject) {}

    public StepGroup(Host host, StepOwner owner, Trigger trigger) {
        this(host, owner, trigger, null);
    }

    public Key key() {
        return new Key(host.target(), owner.name(), trigger, subjectMac());
    }

    public List<Step> steps() {
        return owner.steps().of(trigger);
    }

    public StepId idOf(Step step) {
        return new StepId(owner.name(), trigger, subjectMac(), step.name());
    }

    /** Returns the step's display name, with its plugin and the node that it runs for. */
    public String label(Step step) {
        return Text.line((owner.isCore() ? "" : owner.name() + "/") + step.path(), 200)
                + (subject == null ? "" : " for " + subject.name());
    }

    /** Groups in one lane run one at a time. A node is one lane, and the master has one lane for each owner. */
    public String lane() {
        return runsOnNode() ? host.target() : owner.name();
    }

    public boolean runsOnNode() {
        return trigger.event().startsWith("device.");
    }

    private String subjectMac() {
        return subject == null ? "" : subject.mac();
    }
}
