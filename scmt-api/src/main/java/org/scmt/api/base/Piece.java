package org.scmt.api.base;

/** Part of a file, in Base64. */
public record Piece(String data) {}
