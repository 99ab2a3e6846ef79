/** The actions that are offered over HTTP. */
@NullMarked
package org.scmt.api.http;

import org.jspecify.annotations.NullMarked;
