package org.scmt.daemon.operations.apply;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.scmt.daemon.operations.clusterfile.ClusterFile.scalar;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.scmt.api.base.Text;
import org.scmt.api.operations.ApplyCalls;
import org.scmt.api.operations.ApplyCalls.Kind;
import org.scmt.api.operations.ApplyCalls.Line;
import org.scmt.daemon.master.declarations.Declaration;
import org.scmt.daemon.master.declarations.Declarations;
import org.scmt.daemon.master.reports.Scopes;
import org.scmt.daemon.master.scopes.NodeScope;
import org.scmt.daemon.operations.clusterfile.ClusterFile;
import org.scmt.daemon.operations.clusterfile.Value;
import org.scmt.invoked.Refusal;

/** Turns an entry of the section files into a declaration, and back. */
record FileEntries(Difference difference, Values values, Declarations stored) {
    private static final int USUAL_MODE = 0644;
    private static final String ROOT = "root";
    private static final Pattern PLACEHOLDER = Pattern.compile("\\{\\{([A-Za-z_]\\w*)}}");

    private static final Pattern SPACED_PLACEHOLDER = Pattern.compile("\\{\\{ *(SCMT_\\w+) *}}");
    private static final Pattern NOT_REPLACEABLE = Pattern.compile(
            "/(proc|sys|dev|var/lib/scmt)/.*|/etc/(hosts|hostname|machine-id|passwd|shadow|group|sudoers"
                    + "|ssh/ssh_known_hosts|ssh/ssh_host_.*|[^/]*/([^/]*/)?([0-9]+-?)?scmt(\\.[a-z]+)?)");

    /** plugins/declared/helpers/files.sh names these too, so that a change of one writes the files again. */
    static final Set<String> VARIABLES = Set.of(
            "SCMT_NODE_ID",
            "SCMT_NODE_NAME",
            "SCMT_NODE_IP",
            "SCMT_NODE_MAC",
            "SCMT_NODE_CORES",
            "SCMT_NODE_MEMORY",
            "SCMT_CLUSTER_NAME",
            "SCMT_MASTER_IP",
            "SCMT_NETWORK",
            "SCMT_NETWORK_ADDRESS",
            "SCMT_NETMASK");

    static ClusterFile.FileEntry export(Declaration.OfFile file, Scopes scopes) {
        Declaration.Content content = file.content();
        Value value = content.source() == Declaration.Source.TEXT
                ? Value.of(new String(content.bytes(), UTF_8))
                : new Value.External(
                        "",
                        new ApplyCalls.Reference(content.reference(), content.source() == Declaration.Source.VARIABLE));
        return new ClusterFile.FileEntry(
                scalar(file.name()),
                OnKey.export(file.scope(), scopes),
                file.mode() == USUAL_MODE ? null : scalar(Integer.toOctalString(file.mode())),
                file.owner().equals(ROOT) ? null : scalar(file.owner()),
                file.restart().isEmpty() ? null : scalar(file.restart()),
                content.template() ? null : value,
                content.template() ? value : null);
    }

    /** Returns the properties that differ from the defaults. */
    static Map<String, Detail> details(Declaration.OfFile file) {
        Map<String, Detail> details = new LinkedHashMap<>();
        details.put(file.content().template() ? "template" : "content", Detail.hidden(file.content()));
        if (file.mode() != USUAL_MODE) {
            details.put("mode", Detail.of(Integer.toOctalString(file.mode())));
        }
        if (!file.owner().equals(ROOT)) {
            details.put("owner", Detail.of(file.owner()));
        }
        if (!file.restart().isEmpty()) {
            details.put("restart", Detail.of(file.restart()));
        }
        return details;
    }

    Optional<Declaration> read(ClusterFile.FileEntry entry, NodeScope scope) {
        Optional<String> path = difference.read(entry.path(), FileEntries::path);
        int mode = difference.read(entry.mode(), FileEntries::mode).orElse(USUAL_MODE);
        String owner = difference.read(entry.owner(), FileEntries::owner).orElse(ROOT);
        String restart = difference
                .read(entry.restart(), Declaration.OfService::parseName)
                .orElse("");
        Value value = entry.content() == null ? entry.template() : entry.content();
        if (value == null || (entry.content() != null && entry.template() != null)) {
            difference.fault(entry.path().place(), "Give a file either content or a template.");
            return Optional.empty();
        }
        return difference
                .read(value.place(), () -> content(path.orElse(""), value, entry.template() != null))
                .flatMap(content ->
                        path.map(name -> new Declaration.OfFile(name, scope, content, mode, owner, restart)));
    }

    private Declaration.Content content(String path, Value value, boolean template) {
        ApplyCalls.Reference reference = value instanceof Value.External external ? external.reference() : null;
        Declaration.Source source = reference == null
                ? Declaration.Source.TEXT
                : reference.variable() ? Declaration.Source.VARIABLE : Declaration.Source.FILE;
        String name = reference == null ? "" : reference.name();
        // An export holds the reference, and may be applied where that file is not.
        if (values.isMissing(value)) {
            for (Declaration one : stored.all()) {
                if (one instanceof Declaration.OfFile file
                        && file.name().equals(path)
                        && file.content().source() == source
                        && file.content().reference().equals(name)
                        && file.content().template() == template) {
                    difference.tell(new Line(
                            Kind.NOTE,
                            value.place() + ": " + Text.quote(name) + " was not found, so " + path
                                    + " keeps its content."));
                    return file.content();
                }
            }
        }
        return Declaration.Content.of(
                template ? template(values.text(value)) : values.bytes(value), template, source, name);
    }

    private static byte[] template(String typed) {
        String text = SPACED_PLACEHOLDER.matcher(typed).replaceAll("{{$1}}");
        if (text.indexOf(0) >= 0 || text.indexOf('\ufffd') >= 0) {
            throw Refusal.badInput("A template is text. Save it as UTF-8, or give it as content.");
        }
        PLACEHOLDER
                .matcher(text)
                .results()
                .map(match -> match.group(1))
                .filter(name -> !VARIABLES.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw Refusal.badInput("A template has no variable " + Text.quote(name) + ". Known: "
                            + String.join(", ", new TreeSet<>(VARIABLES)) + ".");
                });
        return text.getBytes(UTF_8);
    }

    private static String path(String typed) {
        String path = typed.strip();
        if (path.getBytes(UTF_8).length > 600 || !path.matches("(/(?!\\.\\.?(/|$))[^/\\\\\\p{Cc}]{1,200})+")) {
            throw Refusal.badInput(Text.quote(typed)
                    + " is not a file's absolute path. Write one such as /etc/motd, with no . or .. in it.");
        }
        if (path.startsWith("/cluster/")) {
            throw Refusal.badInput("/cluster is one folder for all nodes. Write that file on the master.");
        }
        if (NOT_REPLACEABLE.matcher(path).matches()) {
            throw Refusal.badInput(
                    Text.quote(path)
                            + " is written by the system or by SCMT, which the node needs. Use a file of your own, or a step with put_block.");
        }
        return path;
    }

    private static int mode(String typed) {
        if (!typed.strip().matches("(0o?)?[0-7]{3,4}")) {
            throw Refusal.badInput(Text.quote(typed) + " is not a mode. Write one in octal, such as 644.");
        }
        return Integer.parseInt(typed.strip().replace("o", ""), 8);
    }

    private static String owner(String typed) {
        if (!typed.strip().matches("\\w[\\w.-]{0,31}(:\\w[\\w.-]{0,31})?")) {
            throw Refusal.badInput(Text.quote(typed) + " is not an owner. Write USER or USER:GROUP.");
        }
        return typed.strip();
    }
}
