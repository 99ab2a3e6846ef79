package org.scmt.daemon.rpc.router;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.scmt.invoked.Refusal;

class ConcurrencyQuotaTest {
    @Test
    void eachAndAllAreLimitedUntilAShareIsGivenBack() {
        ConcurrencyQuota quota = new ConcurrencyQuota("things", 2, 3);
        ConcurrencyQuota.Share first = quota.take("ada", 2);
        assertThatThrownBy(() -> quota.take("ada", 1)).hasMessageContaining("at most 2 things");
        quota.take("bob", 1);
        assertThatThrownBy(() -> quota.take("cy", 1)).isInstanceOf(Refusal.class);
        quota.take("root", 0);
        first.close();
        quota.take("cy", 2);
    }
}
