package org.scmt.daemon.operations.netboot;

import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.scmt.api.base.Note;
import org.scmt.api.base.nodeset.NodeSets;
import org.scmt.api.operations.NetbootCalls;
import org.scmt.daemon.base.common.Poll;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.ImageSource;
import org.scmt.daemon.master.netboot.Netboot;
import org.scmt.daemon.master.netboot.NetbootStore;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.plugins.PluginScanner;
import org.scmt.daemon.master.reconciler.Reconciler;
import org.scmt.daemon.nodes.devices.Devices;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.router.Call;
import org.scmt.daemon.rpc.router.Router;
import org.scmt.invoked.Refusal;

/** The handlers of scmt image. */
public record ImageActions(
        NetbootStore store, ImageImports imports, Reconciler reconciler, Devices devices, PluginScanner scanner) {
    public void addTo(Router router) {
        router.addChange(
                NetbootCalls.ADD_IMAGE,
                "image add",
                (request, call) ->
                        add(request.name(), ImageSource.Download.parse(request.location(), request.sha256()), call),
                NetbootCalls.Add::name);
        router.addChange(
                NetbootCalls.BUILD_IMAGE,
                "image build",
                (request, call) -> add(
                        request.name(),
                        ImageSource.Build.parse(request.architecture(), request.suite(), request.mirror()),
                        call),
                NetbootCalls.Build::name);
        router.add(
                NetbootCalls.IMAGES,
                Role.ADMIN,
                (request, call) -> store.current().byName().forEach(image -> call.send(describe(image))));
        router.addChange(NetbootCalls.REMOVE_IMAGE, "image remove", this::remove, NetbootCalls.Named::name);
        router.addChange(NetbootCalls.DEFAULT_IMAGE, "image default", this::makeDefault, NetbootCalls.Named::name);
    }

    /** The work goes on if the caller leaves. An image that fails while the caller watches is not kept. */
    private void add(String typed, ImageSource source, Call<NetbootCalls.Unpacking> call) {
        Netboot.requirePossible(reconciler.status().plan());
        scanner.rescan();
        Image image = Image.fresh(Image.parseName(typed), source);
        store.changeImages(images -> {
            if (images.putIfAbsent(image.name(), image) != null) {
                throw Refusal.badInput("There is an image " + image.name()
                        + " already. Choose another name, or: scmt image remove " + image.name());
            }
            Netboot.requireRoomFor(images.size());
        });
        for (Poll poll = Poll.every(Duration.ofMillis(300), call::isOpen);
                poll.next() && !imports.isReady(store.current().get(image.name())); ) {
            imports.failureOf(image).ifPresent(failure -> {
                store.changeImages(images -> images.remove(image.name(), image));
                throw Refusal.failed("The image was not added. " + failure);
            });
            imports.progressOf(image).ifPresent(call::send);
        }
    }

    private NetbootCalls.ImageInfo describe(Image image) {
        Optional<String> failure = imports.failureOf(image).filter(old -> !imports.isReady(image));
        return new NetbootCalls.ImageInfo(
                image.name(),
                image.contents() == null ? null : image.contents().platform().toString(),
                imports.isReady(image) ? "ready" : failure.isPresent() ? "failed" : "unpacking",
                image.isDefault(),
                image.contents() == null ? 0 : image.contents().bytes(),
                nodesOn(image),
                image.source() instanceof ImageSource.Build build
                        ? "Debian " + build.suite()
                        : image.source().location(),
                image.source() instanceof ImageSource.Download download
                        ? StringUtils.defaultIfEmpty(download.sha256(), null)
                        : null,
                failure.orElse(null));
    }

    private List<String> nodesOn(Image image) {
        Map<String, String> names = new HashMap<>(devices.namesByKey());
        devices.presets().expected().forEach((mac, board) -> names.put(board.key(), mac.toString()));
        return store.current().roots().values().stream()
                .filter(root -> root.uses(image.name()))
                .flatMap(root -> Stream.ofNullable(names.get(root.key())))
                .sorted()
                .toList();
    }

    private void remove(NetbootCalls.Named request, Call<Note> call) {
        store.changeImages(images -> {
            Image image = store.current().get(request.name());
            if (store.current().hasRootOn(image)) {
                throw Refusal.badInput("The image " + image.name() + " is used by " + NodeSets.fold(nodesOn(image))
                        + ". Give them another with 'scmt reimage NODES --image NAME', or remove them.");
            }
            images.remove(image.name());
        });
        call.send(new Note("Removed the image."));
    }

    private void makeDefault(NetbootCalls.Named request, Call<Note> call) {
        Image chosen = store.current().get(request.name());
        if (chosen.contents() == null) {
            throw Refusal.badInput("The image " + chosen.name() + " is not ready. See: scmt image list");
        }
        Platform platform = chosen.contents().platform();
        store.changeImages(images -> images.replaceAll((name, image) ->
                image.isFor(platform) ? image.chosenBy(name.equals(chosen.name()), image.scope()) : image));
        call.send(new Note("A new board for " + platform + " that asks to boot gets " + chosen.name() + "."));
    }
}
