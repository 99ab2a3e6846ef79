package org.scmt.daemon.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses DAEMON = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.scmt.daemon");

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.scmt.daemon.(*)..").should().beFreeOfCycles().check(DAEMON);
    }

    @Test
    void planningTouchesNoDatabaseHostOrClock() {
        noClasses()
                .that()
                .resideInAPackage("..plan")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..database", "..ssh", "..shell", "..links", "java.nio.file", "java.time")
                .check(DAEMON);
    }
}
