package org.scmt.daemon.master.steps;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.scmt.daemon.app.Fixtures;
import org.scmt.daemon.base.folders.FolderScanner;
import org.scmt.daemon.master.plugins.StepOwner;

class StepsTest {
    static Inputs inputs(String script, String... others) {
        String[] files = Stream.concat(Stream.of("device.init.d/10-a.sh", script), Arrays.stream(others))
                .toArray(String[]::new);
        return Steps.in(Fixtures.folder(files)).of(Trigger.DEVICE_INIT).get(0).inputs();
    }

    static List<String> names(Steps steps) {
        return steps.of(Trigger.DEVICE_INIT).stream().map(Step::name).toList();
    }

    @Test
    void stepsRunInByteOrderAndLeftoversAreNone() {
        Steps steps = Steps.in(Fixtures.folder(
                Stream.of("9.sh", "10.sh", "a.sh", "B.sh", "a.sh~", ".a.sh.swp", "a.sh.dpkg-old", "#a.sh#", "README.md")
                        .flatMap(name -> Stream.of("device.init.d/" + name, "true"))
                        .toArray(String[]::new)));
        assertThat(names(steps)).containsExactly("10.sh", "9.sh", "B.sh", "a.sh");
        assertThat(steps.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "device.init.d/10-a, make it executable",
        "device.init.d/10-a.sh.txt, end its name with .sh",
        "device.init/10-a.sh, Did you mean device.init.d?",
        "Device.Init.d/10-a.sh, Did you mean device.init.d?",
        "device.init.d/more/10-a.sh, directly in"
    })
    void aFileThatWouldBeSkippedByMistakeIsNamed(String path, String advice) {
        Steps steps = Steps.in(Fixtures.folder(path, "true"));
        assertThat(names(steps)).isEmpty();
        assertThat(steps.warnings()).singleElement().asString().contains(advice);
    }

    @Test
    void theAdminsFileWinsAndAnEmptyOneSwitchesAStepOff(@TempDir Path top) throws IOException {
        Stream.of("1.sh", "2.sh", "3.sh", "4.sh")
                .forEach(name -> Fixtures.write(top.resolve("shipped/device.init.d/" + name), "shipped"));
        Fixtures.write(top.resolve("own/device.init.d/1.sh"), "own");
        Fixtures.write(top.resolve("own/device.init.d/2.sh"), "");
        Files.createSymbolicLink(top.resolve("own/device.init.d/3.sh"), Path.of("/dev/null"));
        Steps steps = Steps.in(new FolderScanner(List.of(top.resolve("shipped"), top.resolve("own")))
                .scan()
                .folder());
        assertThat(names(steps)).containsExactly("1.sh", "4.sh");
        assertThat(steps.folder().files().get("device.init.d/1.sh").open()).hasContent("own");
    }

    @Test
    void aFolderPastTheLimitIsAProblem(@TempDir Path top) {
        IntStream.rangeClosed(0, FolderScanner.MAX_FILES)
                .forEach(number -> Fixtures.write(top.resolve("f" + number), ""));
        assertThat(new FolderScanner(List.of(top)).scan().problems())
                .singleElement()
                .asString()
                .contains("more than 2000 files");
    }

    @Test
    void aScriptFromWindowsIsTheSameStep() {
        assertThat(inputs("\ufeff#!/bin/bash\r\necho\r\n")).isEqualTo(inputs("#!/bin/bash\necho\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "put_template templates/a.conf /x",
                "cp \"$SCMT_DIR/templates/a.conf\" /x",
                "cp \"${SCMT_DIR}\"/templates/*.conf /x",
                "cp -r $SCMT_DIR/templates /x",
                "render \"templates/$name.conf\"",
                "# Uses templates/a.conf.",
                "source $SCMT_DIR/helper.sh",
                "cat \"$(dirname \"$0\")/../templates/a.conf\""
            })
    void aStepDependsOnTheFilesItNamesAndOnWhatTheyName(String script) {
        Inputs before = inputs(
                script,
                "templates/a.conf",
                "{{SCMT_SETTING_PORT}}",
                "helper.sh",
                "render templates/a.conf",
                "other",
                "1");
        assertThat(before.names("SCMT_SETTING_PORT")).isTrue();
        assertThat(before.names("SCMT_SETTING_PORT_2")).isFalse();
        assertThat(inputs(
                                script,
                                "templates/a.conf",
                                "{{SCMT_SETTING_PORT}}!",
                                "helper.sh",
                                "render templates/a.conf",
                                "other",
                                "1")
                        .digest())
                .isNotEqualTo(before.digest());
        assertThat(inputs(
                                script,
                                "templates/a.conf",
                                "{{SCMT_SETTING_PORT}}",
                                "helper.sh",
                                "render templates/a.conf",
                                "other",
                                "2")
                        .digest())
                .isEqualTo(before.digest());
    }

    @Test
    void aPrefixNamesEverySettingAndAnExportIsNoticed() {
        Inputs inputs = inputs("echo ${!SCMT_SETTING_@}; cat \"$SCMT_STATE_DIR/export/key\"");
        assertThat(inputs.names("SCMT_SETTING_ANY")).isTrue();
        assertThat(inputs.exports()).containsExactly("key");
    }

    @Test
    void everythingThatShipsIsSound() throws IOException {
        List<Path> folders = new ArrayList<>(
                List.of(Fixtures.PROJECT.resolve("event.d"), Fixtures.PROJECT.resolve("plugin-example")));
        Arrays.stream(Fixtures.PROJECT.resolve("plugins").toFile().listFiles())
                .map(File::toPath)
                .forEach(folders::add);
        for (Path folder : folders) {
            StepOwner owner = StepOwner.of("any", new FolderScanner(List.of(folder)).scan());
            assertThat(owner.problems()).as("%s", folder).isEmpty();
            assertThat(owner.steps().warnings()).as("%s", folder).isEmpty();
        }
    }
}
