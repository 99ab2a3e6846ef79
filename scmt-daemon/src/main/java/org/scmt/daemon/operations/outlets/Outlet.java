package org.scmt.daemon.operations.outlets;

/** A socket, a slot or a PoE port of a power device. The device's driver chooses its name. */
public record Outlet(String device, String name) {
    @Override
    public String toString() {
        return "outlet " + name + " of " + device;
    }
}
