/** scmt doctor and its bug report. */
@NullMarked
package org.scmt.daemon.operations.doctor;

import org.jspecify.annotations.NullMarked;
