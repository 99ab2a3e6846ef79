/** The handlers for steps and plugins. */
@NullMarked
package org.scmt.daemon.master.actions;

import org.jspecify.annotations.NullMarked;
