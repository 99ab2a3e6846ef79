package org.scmt.cli.operations.exec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.file.Files;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.operations.RunItem;
import org.scmt.cli.base.output.Screen;
import org.scmt.invoked.Json;

/** Prints one array at the end, with an object for each node. */
public final class JsonResults implements RemoteRun.Listener {
    private final Screen screen;
    private final OutputFiles outputFiles = OutputFiles.temporary();
    private final Map<String, RunItem.@Nullable Ended> endings = new LinkedHashMap<>();

    public JsonResults(Screen screen) {
        this.screen = screen;
    }

    @Override
    public void begun(List<String> nodes) {
        nodes.forEach(node -> endings.put(node, null));
    }

    @Override
    public void output(String node, boolean stderr, byte[] bytes) throws IOException {
        outputFiles.append(node + (stderr ? " stderr" : " stdout"), bytes);
    }

    @Override
    public RunItem.Ended ended(RunItem.Ended ended) {
        endings.put(ended.node(), ended);
        return ended;
    }

    @Override
    public void finish() throws IOException {
        JsonGenerator json = Json.CODEC.getStreamingFactory().createGenerator(screen.out());
        json.writeStartArray();
        for (RunItem.Ended ended : endings.values()) {
            json.writeStartObject();
            json.writeStringField("node", requireNonNull(ended).node());
            json.writeObjectField("exit", ended.exit());
            for (String stream : List.of("stdout", "stderr")) {
                json.writeFieldName(stream);
                try (Reader text = new InputStreamReader(
                        Files.newInputStream(outputFiles.fileOf(ended.node() + " " + stream)), UTF_8)) {
                    json.writeString(text, -1);
                }
            }
            json.writeStringField("error", ended.error());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.flush();
        screen.out().println();
        screen.out().flush();
    }

    @Override
    public void close() throws IOException {
        outputFiles.close();
    }
}
