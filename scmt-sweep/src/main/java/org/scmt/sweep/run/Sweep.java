package org.scmt.sweep.run;

import org.scmt.sweep.plan.Plan;

/** What every run of a task works with. */
record Sweep(Plan plan, SweepFolder folder, RootShell rootShell) {}
