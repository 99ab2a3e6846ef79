/** Compares the cluster with a cluster file, makes it so, and exports it. Each section of the file has a class. */
@NullMarked
package org.scmt.daemon.operations.apply;

import org.jspecify.annotations.NullMarked;
