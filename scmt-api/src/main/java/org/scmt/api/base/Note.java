package org.scmt.api.base;

/** A message for the caller. */
public record Note(String message) {}
