package org.scmt.daemon.app;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses DAEMON = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("org.scmt.daemon");

    /** From the top down, as in docs/internals/architecture.md. */
    static final List<String> AREAS = List.of(
            "app",
            "operations",
            "recovery",
            "batch",
            "monitoring",
            "master",
            "federation",
            "nodes",
            "remote",
            "rpc",
            "base");

    @Test
    void anAreaImportsOnlyThoseBelowIt() {
        for (int area = 1; area < AREAS.size(); area++) {
            noClasses()
                    .that()
                    .resideInAPackage("org.scmt.daemon." + AREAS.get(area) + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(AREAS.subList(0, area).stream()
                            .map(above -> "org.scmt.daemon." + above + "..")
                            .toArray(String[]::new))
                    .check(DAEMON);
        }
    }

    /** jackson-jr takes isX for a getter, and writes it under a name that it cannot read back. */
    @Test
    void noFieldOfTheProtocolIsNamedLikeAGetter() {
        noFields()
                .that()
                .areDeclaredInClassesThat()
                .areRecords()
                .should()
                .haveNameMatching("(is|get)[A-Z].*")
                .check(new ClassFileImporter().importPackages("org.scmt.api"));
    }

    @Test
    void packagesHaveNoCycles() {
        slices().matching("org.scmt.daemon.(**)").should().beFreeOfCycles().check(DAEMON);
    }

    @Test
    void theArchitecturePageNamesEveryPackageAndNoOther() throws IOException {
        Pattern row = Pattern.compile("(?m)^\\| `([a-z]+)/` \\| ([^|]*)\\|");
        List<String> areas = new ArrayList<>();
        List<String> packages = new ArrayList<>();
        row.matcher(Files.readString(Fixtures.PROJECT.resolve("docs/internals/architecture.md"))
                        .split("## The daemon's areas", 2)[1]
                        .split("\n## ", 2)[0])
                .results()
                .forEach(area -> {
                    areas.add(area.group(1));
                    Pattern.compile("`(\\w+)`")
                            .matcher(area.group(2))
                            .results()
                            .forEach(inner -> packages.add(area.group(1) + "." + inner.group(1)));
                });
        assertThat(areas).isEqualTo(AREAS);
        assertThat(DAEMON.stream()
                        .map(type -> type.getPackageName().replace("org.scmt.daemon.", ""))
                        .distinct()
                        .filter(name -> !AREAS.contains(name)))
                .containsExactlyInAnyOrderElementsOf(packages);
    }

    @Test
    void planningTouchesNoDatabaseHostOrClock() {
        noClasses()
                .that()
                .resideInAPackage("..planner")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..database", "..ssh", "..shell", "..links", "java.nio.file", "java.time")
                .check(DAEMON);
    }
}
