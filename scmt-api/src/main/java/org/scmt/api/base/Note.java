package org.scmt.api.base;

/** A sentence for the person who asked. */
public record Note(String message) {}
