package org.scmt.api.operations;

/** Someone with an account on every host. */
public record UserInfo(String name, int uid, String home, int keys) {}
