package org.scmt.daemon.operations.clusterfile;

import org.scmt.api.operations.ApplyCalls;
import org.scmt.daemon.base.config.Yaml.Scalar;

/** A value that may stand outside the cluster file, as a secret should. */
public sealed interface Value {
    String place();

    record Literal(Scalar text) implements Value {
        @Override
        public String place() {
            return text.place();
        }
    }

    /** Written as {file: PATH} or {env: NAME}. The CLI looks it up, with the caller's rights. */
    record External(String place, ApplyCalls.Reference reference) implements Value {}

    static Value of(String text) {
        return new Literal(ClusterFile.scalar(text));
    }
}
