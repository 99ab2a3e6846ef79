package org.scmt.sweep.plan;

import java.math.BigInteger;
import java.util.List;

/** A parameter's values. A range works each one out when asked, so its size costs nothing. */
public interface Values {
    BigInteger count();

    String get(int index);

    record Listed(List<String> values) implements Values {
        @Override
        public BigInteger count() {
            return BigInteger.valueOf(values.size());
        }

        @Override
        public String get(int index) {
            return values.get(index);
        }
    }
}
