/** The format of the cluster file: its records, and how they are read from and written as YAML. */
@NullMarked
package org.scmt.daemon.operations.clusterfile;

import org.jspecify.annotations.NullMarked;
