package org.scmt.daemon.base.common;

/**
 * What is wrong with a host, and what to do about it.
 *
 * @param fix begins in lower case and ends a sentence; empty if the cause is a whole sentence with no advice
 */
public record Problem(String cause, String fix) {
    public String sentence() {
        return fix.isEmpty() ? cause : cause + "; " + fix;
    }
}
