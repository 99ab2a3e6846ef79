/** Reads the configuration files: settings and credentials. */
@NullMarked
package org.scmt.daemon.base.config;

import org.jspecify.annotations.NullMarked;
