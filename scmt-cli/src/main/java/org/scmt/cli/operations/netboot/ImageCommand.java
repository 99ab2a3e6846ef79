package org.scmt.cli.operations.netboot;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Sizes;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.master.StepCalls;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.ByteBar;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Action;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Manage the systems that boards with no card boot from the master.",
            "A new board gets the default image for its kind."
        },
        footer =
                "%nExamples:%n  scmt image add raspios raspios-lite.img.xz%n  scmt image build debian --arch arm64%n  scmt image default debian")
public final class ImageCommand implements Subcommand {
    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "add|build|list|remove|default",
            description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The image's name.")
    @Nullable
    String name;

    @Parameters(
            index = "2",
            arity = "0..1",
            paramLabel = "FILE-OR-URL",
            description = "For add: an .img, .img.xz or .tar file, which may be compressed.")
    @Nullable
    String location;

    @Option(
            names = "--sha256",
            paramLabel = "CHECKSUM",
            description = "For add: refuse a file that has another checksum.")
    @Nullable
    String sha256;

    @Option(names = "--arch", paramLabel = "ARCH", description = "For build: arm64, armhf or amd64.")
    @Nullable
    String architecture;

    @Option(
            names = "--suite",
            paramLabel = "RELEASE",
            description = "For build: the release of Debian. Default: trixie.")
    @Nullable
    String suite;

    @Option(names = "--mirror", paramLabel = "URL", description = "For build: the archive. Default: Debian's own.")
    @Nullable
    String mirror;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        if (verb.equals("list") && name == null) {
            return json.print(context, images(context), ImageCommand::print);
        } else if (verb.equals("add") && name != null && location != null) {
            String absolute = location.contains("://")
                    ? location
                    : Path.of(location).toAbsolutePath().toString();
            return add(context, name, NetbootCalls.ADD_IMAGE, new NetbootCalls.Add(name, absolute, sha256));
        } else if (verb.equals("build") && name != null && location == null && architecture != null) {
            return add(
                    context, name, NetbootCalls.BUILD_IMAGE, new NetbootCalls.Build(name, architecture, suite, mirror));
        } else if (List.of("remove", "default").contains(verb) && name != null && location == null) {
            context.call(
                    verb.equals("remove") ? NetbootCalls.REMOVE_IMAGE : NetbootCalls.DEFAULT_IMAGE,
                    new NetbootCalls.Named(name),
                    context.screen()::result);
            return awaitServices(context);
        }
        throw Refusal.badInput(
                "Use one of: scmt image add NAME FILE-OR-URL, build NAME --arch ARCH, list, remove NAME, default NAME");
    }

    private static List<NetbootCalls.ImageInfo> images(Context context) {
        return context.list(NetbootCalls.IMAGES, new Arguments.Nothing());
    }

    private <A extends Record> int add(
            Context context, String added, Action<A, NetbootCalls.Unpacking> action, A request) {
        Set<String> stages = new HashSet<>();
        try (ByteBar bar = new ByteBar(context.screen())) {
            context.call(action, request, progress -> {
                if (stages.add(progress.stage())) {
                    bar.close();
                    context.screen().tell(progress.stage());
                }
                bar.show(progress.done(), progress.total());
            });
        }
        int status = awaitServices(context);
        PrintWriter out = context.screen().out();
        for (NetbootCalls.ImageInfo image : images(context)) {
            if (image.name().equalsIgnoreCase(added.strip())) {
                if (sha256 == null && image.sha256() != null) {
                    out.println("Compare its SHA-256 with the vendor's: " + image.sha256());
                }
                out.println("Added " + image.name() + ", for " + image.platform()
                        + ". To let new boards boot it: scmt image default " + image.name());
            }
        }
        return status;
    }

    /** Follows the master's steps that serve the images. */
    static int awaitServices(Context context) {
        return Exit.of(WaitOption.watch(
                context,
                new StepCalls.Watch(
                        "master", List.of(), 0, 0, List.of("master.init", "master.nodes", "master.uninstall"))));
    }

    private static void print(List<NetbootCalls.ImageInfo> images, PrintWriter out) {
        Table table = new Table("IMAGE", "FOR", "STATE", "SIZE", "NODES", "SOURCE");
        images.forEach(image -> table.add(
                image.name(),
                image.platform(),
                image.state() + (image.byDefault() ? ",default" : ""),
                image.platform() == null ? null : Sizes.of((double) image.bytes()),
                NodeSets.fold(image.nodes()),
                image.source()));
        table.print(out);
        images.stream()
                .filter(image -> image.error() != null)
                .forEach(image -> out.println(image.name() + ": " + image.error()));
    }
}
