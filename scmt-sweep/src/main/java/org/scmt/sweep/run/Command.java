package org.scmt.sweep.run;

import java.util.List;
import java.util.Map;

/**
 * A program to start.
 *
 * @param arguments from argv[0] on
 * @param variables what it needs in its environment, beyond its task's
 */
record Command(String program, List<String> arguments, Map<String, String> variables) {}
