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
 * One event directory of one owner, on one host.
 *
 * @param subject the node that master.newnode.d or master.removenode.d runs for
 */
public record StepGroup(
        Host host,
        StepOwner owner,
        Trigger trigger,
        @Nullable Announcement subject) {
    /** Tells a job from all others, whatever becomes of its scripts. */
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

    /** As people are told of a step: with its plugin, and the node that it is about. */
    public String label(Step step) {
        return Text.line((owner.isCore() ? "" : owner.name() + "/") + step.path(), 200)
                + (subject == null ? "" : " for " + subject.name());
    }

    /** Jobs in one lane run in turn. A node is one lane, and the master has one for each owner. */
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
