package org.scmt.sweep.plan;

public record Parameter(String name, Values values) {}
