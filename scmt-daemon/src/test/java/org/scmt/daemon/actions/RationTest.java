package org.scmt.daemon.actions;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.scmt.invoked.Refusal;

class RationTest {
    @Test
    void eachAndAllAreLimitedUntilAShareIsGivenBack() {
        Ration ration = new Ration("things", 2, 3);
        Ration.Share first = ration.take("ada", 2);
        assertThatThrownBy(() -> ration.take("ada", 1)).hasMessageContaining("at most 2 things");
        ration.take("bob", 1);
        assertThatThrownBy(() -> ration.take("cy", 1)).isInstanceOf(Refusal.class);
        ration.take("root", 0);
        first.close();
        ration.take("cy", 2);
    }
}
