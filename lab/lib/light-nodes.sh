# shellcheck shell=bash
# Simulated nodes, by the thousand, on master-2: see LightNodes.java. A lab that has them reaches no virtual board.

# They share one network card, so the master reaches them through this address.
LIGHT_RELAY=10.46.128.1

# copy_test_classes HOST PACKAGE: of the daemon's tests, into /root.
copy_test_classes() {
    tar -c -C "${BASH_SOURCE[0]%/*}/../../scmt-daemon/target/test-classes" "org/scmt/daemon/$2" | lab enter "$1" tar -x -C /root
}

start_light_nodes() {
    lab power-on master-2
    lab install master-2
    # They know a script by its text, and the master may be of another release.
    lab enter master tar -c -C /usr/share/scmt bootstrap | lab enter master-2 tar -x -C /usr/share/scmt
    copy_test_classes master-2 light
    lab enter master-2 sh -ec "systemctl stop ssh; ip link set eth1 up; ip address add $LIGHT_RELAY/16 dev eth1; mkfifo /root/orders"
    lab enter master-2 systemd-run --quiet --unit light sh -c "exec java -XX:+UseSerialGC -XX:TieredStopAtLevel=1 \
        -cp '/root:/usr/share/scmt/daemon/*' org.scmt.daemon.light.LightNodes $LIGHT_RELAY 10.46.1.1 /usr/share/scmt/bootstrap <>/root/orders"
    lab enter master ip route add 10.46.0.0/17 via $LIGHT_RELAY dev eth1
    lab enter master ip route add 10.46.240.0/20 via $LIGHT_RELAY dev eth1
}

# switch_light_nodes on|off COUNT, or: unplug ADDRESS
switch_light_nodes() {
    lab enter master-2 sh -c "echo $* >/root/orders"
}
