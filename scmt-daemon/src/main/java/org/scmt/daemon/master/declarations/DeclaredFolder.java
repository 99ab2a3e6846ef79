package org.scmt.daemon.master.declarations;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.scmt.daemon.base.common.Digest;
import org.scmt.daemon.base.folders.Folder;
import org.scmt.daemon.base.folders.FolderFile;

/** Writes one node's declarations as the lists that the steps in plugins/declared read. */
final class DeclaredFolder {
    /** These files go to a node before the packages, which may come from them. */
    private static final Pattern REPOSITORY_FILE =
            Pattern.compile("/(etc/apt|etc/yum\\.repos\\.d|etc/pki/rpm-gpg|usr/share/keyrings)/.*");

    private DeclaredFolder() {}

    static Folder of(Collection<Declaration> declarations) {
        Set<String> stopped = declarations.stream()
                .filter(one -> one instanceof Declaration.OfService service && !service.running())
                .map(Declaration::name)
                .collect(Collectors.toSet());
        Map<String, FolderFile> folder = new HashMap<>();
        StringBuilder packages = new StringBuilder();
        StringBuilder repositories = new StringBuilder();
        StringBuilder files = new StringBuilder();
        StringBuilder services = new StringBuilder();
        for (Declaration declaration : declarations) {
            if (declaration instanceof Declaration.OfFile file) {
                FolderFile content = file.content().file();
                folder.put("contents/" + content.digest(), content);
                (REPOSITORY_FILE.matcher(file.name()).matches() ? repositories : files)
                        .append(line(
                                Digest.of(List.of(file.name())),
                                file.name(),
                                content.digest(),
                                file.content().template() ? "template" : "content",
                                Integer.toOctalString(file.mode()),
                                file.owner(),
                                stopped.contains(file.restart()) ? "" : file.restart()));
            } else if (declaration instanceof Declaration.OfService service) {
                services.append(line(service.name(), service.running() ? "running" : "stopped"));
            } else {
                packages.append(line(declaration.name()));
            }
        }
        Map.of("REPOSITORIES", repositories, "PACKAGES", packages, "FILES", files, "SERVICES", services)
                .forEach((name, list) -> folder.put(
                        Declarations.LIST_PREFIX + name,
                        new FolderFile.Small(0600, new String(list.toString().getBytes(UTF_8), ISO_8859_1))));
        return Folder.of(folder);
    }

    private static String line(String... fields) {
        return String.join("\t", fields) + "\n";
    }
}
