package org.scmt.daemon.operations.netboot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.daemon.base.database.TransactionPart;
import org.scmt.daemon.base.folders.FolderFile;
import org.scmt.daemon.master.netboot.Image;
import org.scmt.daemon.master.netboot.ImageSource;
import org.scmt.daemon.master.netboot.NodeRoot;
import org.scmt.daemon.master.netboot.Platform;
import org.scmt.daemon.master.planner.HostLists;
import org.scmt.daemon.master.reconciler.LocalCluster;
import org.scmt.daemon.nodes.devices.Device;
import org.scmt.daemon.nodes.devices.Enrolment;
import org.scmt.daemon.nodes.devices.Facts;
import org.scmt.invoked.Refusal;

class BootRequestsTest extends LocalCluster {
    static final Mac NEW = new Mac(7);

    BootRequests requests;
    boolean diskIsFull;

    @BeforeEach
    void addImages() {
        requests = new BootRequests(
                netboot,
                devices,
                reconciler::state,
                roots -> {
                    if (diskIsFull) {
                        throw Refusal.failed("No room.");
                    }
                },
                address -> false,
                events);
        netboot.changeImages(images -> {
            images.put("usual", ready("usual").chosenBy(true, null));
            images.put("other", ready("other"));
        });
    }

    static Image ready(String name) {
        return Image.fresh(name, ImageSource.Download.parse("/srv/a.img", null))
                .unpacked(new Image.Contents(Platform.ARM64, 1, 1), "");
    }

    void ask(Mac mac, Platform platform) {
        requests.heard(mac, platform);
        requests.round();
    }

    /** The lines of SCMT_ROOTS_FILE, without the folders. */
    List<String> served() {
        return ((FolderFile.Small) HostLists.of(reader.take().state()).roots())
                .bytes()
                .lines()
                .map(line -> line.replaceAll("\t[0-9a-f]{32}", "").replace('\t', ' '))
                .toList();
    }

    Enrolment nodeOf(Mac mac) {
        return devices.find(mac).orElseThrow().enrolment();
    }

    @Test
    void aNewBoardGetsOneRootAtTheAddressThatItKeepsAndLosesItWhenRemoved() throws IOException {
        join(1);
        ask(NEW, Platform.ARM64);
        ask(NEW, Platform.ARM64);
        Map<String, NodeRoot> roots = netboot.current().roots();
        stop();
        start();
        assertThat(netboot.current().roots()).isEqualTo(roots).hasSize(1);
        join(2);
        join(7);
        assertThat(served()).containsExactly("node-2 10.46.1.3 " + NEW + " current 10.46.1.3");

        addImages();
        TransactionPart.commit(database, devices.removing(devices.find(NEW).orElseThrow()));
        ask(NEW, Platform.ARM64);
        assertThat(netboot.current().roots()).isEmpty();
    }

    @Test
    void aNodeWithACardAnotherPlatformAndAFullDiskGetNone() {
        join(1);
        ask(new Mac(1), Platform.ARM64);
        ask(new Mac(8), Platform.RASPBERRY_PI);
        diskIsFull = true;
        ask(NEW, Platform.ARM64);
        requests.round();
        assertThat(served()).isEmpty();
        assertThat(events.newestFirst(null).filter(event -> event.message().contains("No room.")))
                .hasSize(1);
        diskIsFull = false;
        requests.round();
        assertThat(served()).hasSize(1);
    }

    @Test
    void aReimagedNodeKeepsItsOldRootUntilItHasBootedTheNewOneWhichNeedsNoApproval() {
        ask(NEW, Platform.ARM64);
        join(7);
        devices.recognise(NEW, Ipv4.parse("10.46.1.2"), Facts.UNKNOWN);
        ask(NEW, Platform.ARM64);
        assertThat(devices.find(NEW).orElseThrow().admissionState()).isEqualTo(Device.AdmissionState.PINNED);

        NodeRoot.Layers running =
                netboot.current().roots().get(nodeOf(NEW).key()).layers();
        for (int crashes = 0; crashes < 2; crashes++) {
            netboot.changeRoots(roots -> roots.replaceAll(
                    (key, root) -> root.awaiting("other").renewed(nodeOf(NEW).serial())));
        }
        ask(NEW, Platform.ARM64);
        assertThat(netboot.current().roots().get(nodeOf(NEW).key()).former()).isEqualTo(running);
        assertThat(devices.find(NEW).orElseThrow().admissionState()).isEqualTo(Device.AdmissionState.ADMITTED);
        join(7);
        requests.round();
        assertThat(netboot.current().hasRootOn(netboot.current().get("usual"))).isFalse();
    }

    @Test
    void aRenumberedNodeHasItsRootAtBothAddressesUntilItsOldOneIsGone() {
        ask(NEW, Platform.ARM64);
        join(7);
        devices.noteLease(NEW, Ipv4.parse("10.46.1.2"));
        TransactionPart.commit(database, devices.renumbering(devices.find(NEW).orElseThrow(), 5));
        assertThat(served()).singleElement().asString().endsWith(" 10.46.1.6,10.46.1.2");
        devices.noteLease(new Mac(9), Ipv4.parse("10.46.1.2"));
        assertThat(served()).singleElement().asString().endsWith("current 10.46.1.6");
    }

    @Test
    void aFirmwareIsKnownByItsOptionsAndAPcWithABiosIsNoRaspberryPi() {
        assertThat(Stream.of(
                                "b8:27:eb:00:00:01 0 0044444444",
                                "02:00:00:00:00:01 0 0034695052aa",
                                "02:00:00:00:00:01 0 00",
                                "b8:27:eb:00:00:01 22 ",
                                "02:00:00:00:00:01 9 ")
                        .map(line -> BootListener.platformIn(line).orElse(null)))
                .containsExactly(Platform.RASPBERRY_PI, Platform.RASPBERRY_PI, null, Platform.ARM64, Platform.AMD64);
    }
}
