package org.scmt.api;

/** Whose token a request came with, and which cluster it reached. */
public record Identity(String cluster, String name, String role) {}
