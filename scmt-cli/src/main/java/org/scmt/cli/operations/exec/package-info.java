/** What exec, copy and fetch send, and how their results are shown. */
@NullMarked
package org.scmt.cli.operations.exec;

import org.jspecify.annotations.NullMarked;
