package org.scmt.invoked;

/** A server's packet. A request gets any number of items, and then is either done or refused. */
public sealed interface Reply {
    record Item(int version, Record item) implements Reply {}

    /** That many bytes follow the packet's line. */
    record ItemWithBytes(int version, int bytes, Record item) implements Reply {}

    record Done(int version, boolean done) implements Reply {}

    record Refused(int version, Reason error) implements Reply {}

    record Reason(String code, String message) {}

    static Reply item(Record item) {
        return new Item(Protocol.VERSION, item);
    }

    static Reply end() {
        return new Done(Protocol.VERSION, true);
    }

    static Reply refused(Refusal refusal) {
        return new Refused(Protocol.VERSION, new Reason(refusal.code().toString(), refusal.getMessage()));
    }
}
