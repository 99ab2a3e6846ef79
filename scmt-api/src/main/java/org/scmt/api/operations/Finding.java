package org.scmt.api.operations;

/** Something that doctor found wrong on a host. */
public record Finding(String host, String check, String problem, String fix) {}
