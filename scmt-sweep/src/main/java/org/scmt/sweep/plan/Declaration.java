package org.scmt.sweep.plan;

/** A parameter as the plan declares it. The position is its domain's. */
record Declaration(String name, Type type, Domain domain, int position) {}
