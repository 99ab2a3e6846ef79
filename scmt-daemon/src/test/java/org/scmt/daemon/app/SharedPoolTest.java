package org.scmt.daemon.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaMethodCall;
import java.util.concurrent.Executor;
import org.junit.jupiter.api.Test;

class SharedPoolTest {
    /** It has three threads on a board, so three nodes that hang would stop all else that uses it. */
    @Test
    void nothingRunsOnJavasCommonPool() {
        noClasses()
                .should()
                .callMethodWhere(DescribedPredicate.describe("it uses the common pool", SharedPoolTest::usesIt))
                .check(ArchitectureTest.DAEMON);
    }

    static boolean usesIt(JavaMethodCall call) {
        return call.getTargetOwner().getPackageName().startsWith("java.util")
                && call.getName().matches("parallel|parallelStream|commonPool|.*Async")
                && call.getTarget().getRawParameterTypes().stream()
                        .noneMatch(type -> type.isEquivalentTo(Executor.class));
    }
}
