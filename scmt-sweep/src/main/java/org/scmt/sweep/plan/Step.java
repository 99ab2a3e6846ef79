package org.scmt.sweep.plan;

/**
 * A statement, with its line in the plan.
 *
 * @param text as the plan has it, for reports
 * @param optional whether "onerror ignore" is in force
 */
public record Step(int line, String text, boolean optional, Statement statement) {}
