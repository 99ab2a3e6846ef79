package org.scmt.daemon.operations.apply;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Gzip;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.base.config.ConfigErrors;
import org.scmt.daemon.master.users.LocalAccounts;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.ClusterFileReader;
import org.scmt.daemon.operations.users.UserSetup;

/** One call of apply: its file, and what has been looked up for it. */
final class ApplyRequest implements UserSection.LocalNames {
    private static final int MAX_FAULTS = 500;

    private final ApplyCalls.Apply request;
    private final Sections sections;
    private final UserSetup userSetup;
    private final ConfigErrors errors = new ConfigErrors(MAX_FAULTS);
    private final ClusterFileReader reader = new ClusterFileReader(errors);
    private final String name;
    private final ClusterFile file;
    private @Nullable List<LocalAccounts> hosts;

    ApplyRequest(ApplyCalls.Apply request, Sections sections, UserSetup userSetup) {
        this.request = request;
        this.sections = sections;
        this.userSetup = userSetup;
        name = Text.line(request.name(), 200);
        file = request.data() == null
                ? ClusterFile.EMPTY
                : reader.read(name, Gzip.unpack(request.data(), ApplyCalls.MAX_FILE_BYTES + 1));
    }

    /** The references that the client has not looked up yet. */
    List<ApplyCalls.Reference> openReferences() {
        return reader.references().stream()
                .filter(reference -> !request.found().containsKey(reference.key()))
                .toList();
    }

    Sections.Comparison compare() {
        return sections.compare(name, file, new Values(request.found()), this, new Difference(errors, request.prune()));
    }

    @Override
    public Optional<String> clashOf(String user) {
        return userSetup.clashOf(user, hosts());
    }

    @Override
    public List<LocalAccounts> hosts() {
        if (hosts == null) {
            hosts = userSetup.localAccounts();
        }
        return hosts;
    }
}
