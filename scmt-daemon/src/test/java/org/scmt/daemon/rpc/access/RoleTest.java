package org.scmt.daemon.rpc.access;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RoleTest {
    @ParameterizedTest
    @CsvSource({
        "HOOK, HOOK",
        "OBSERVER, OBSERVER",
        "VIEWER, OBSERVER VIEWER",
        "USER, OBSERVER VIEWER USER",
        "ADMIN, HOOK OBSERVER VIEWER USER ADMIN"
    })
    void eachRoleCoversJustThese(Role role, String covered) {
        assertThat(Arrays.stream(Role.values())
                        .filter(role::covers)
                        .map(Role::name)
                        .collect(joining(" ")))
                .isEqualTo(covered);
    }
}
