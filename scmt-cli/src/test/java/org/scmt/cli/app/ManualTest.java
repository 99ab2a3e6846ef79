package org.scmt.cli.app;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** Holds the manual and the help against the commands as they are. */
class ManualTest {
    static final Path PROJECT = Path.of("..");
    static final CommandLine SCMT = Scmt.parser(new String[0]);

    static List<Path> pages() throws IOException {
        try (Stream<Path> top = Files.list(PROJECT);
                Stream<Path> docs = Files.walk(PROJECT.resolve("docs"))) {
            return Stream.concat(top, docs)
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    static String text(Path page) {
        try {
            return Files.readString(page);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> find(String pattern, String text) {
        return Pattern.compile(pattern, Pattern.MULTILINE)
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .toList();
    }

    static String footer(String command) {
        return String.join(
                "\n",
                SCMT.getSubcommands()
                        .get(command)
                        .getCommandSpec()
                        .usageMessage()
                        .footer());
    }

    static Stream<String> examples() throws IOException {
        return Stream.concat(
                        pages().stream().map(ManualTest::text),
                        Commands.all().keySet().stream().map(ManualTest::footer))
                .flatMap(text -> find("^ *(?:\\$ )?(?:sudo )?scmt (.*?)(?: [#|<>].*)?$", text).stream())
                .distinct();
    }

    @ParameterizedTest
    @MethodSource("examples")
    void anExampleParses(String example) {
        String[] words = find("('[^']*'|\\S+)", example).toArray(String[]::new);
        assertThatCode(() -> Scmt.parser(words).parseArgs(words)).doesNotThrowAnyException();
    }

    @Test
    void theReferenceHasJustTheCommandsThatExist() {
        String table = text(PROJECT.resolve("docs/reference/commands.md")).split("\n## ", 2)[0];
        assertThat(find("^\\| (`.*?`) \\| ", table).stream().flatMap(cell -> find("(?:^|, )`([a-z-]+)", cell).stream()))
                .containsExactlyInAnyOrderElementsOf(Commands.all().keySet());
    }

    @Test
    void whatThePagesQuoteAreCommandsWithTheirOwnOptions() throws IOException {
        List<String> quotes = pages().stream()
                .flatMap(page -> find("`(?:sudo )?scmt ([a-z][^`]*)`", text(page)).stream())
                .toList();
        assertThat(quotes).isNotEmpty().allSatisfy(quote -> {
            String name = quote.split("\\s", 2)[0];
            assertThat(SCMT.getSubcommands()).containsKey(name);
            assertThat(find("[ \\[](--?[a-z][a-z-]*)", quote.split(" -- ", 2)[0]))
                    .isSubsetOf(SCMT.getSubcommands()
                            .get(name)
                            .getCommandSpec()
                            .optionsMap()
                            .keySet());
        });
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyLinkLeadsSomewhere(Path page) {
        for (String link : find("\\]\\((?!https?:)([^)]+)\\)", text(page))) {
            String[] parts = link.split("#", 2);
            Path target = parts[0].isEmpty() ? page : page.resolveSibling(parts[0]);
            assertThat(target).exists();
            if (parts.length == 2) {
                assertThat(find("^#+ (.*)", text(target)))
                        .map(title -> title.toLowerCase(Locale.ROOT)
                                .replaceAll("[^\\w -]", "")
                                .replace(' ', '-'))
                        .contains(parts[1]);
            }
        }
    }
}
