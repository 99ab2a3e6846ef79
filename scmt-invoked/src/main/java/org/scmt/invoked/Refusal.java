package org.scmt.invoked;

import java.util.Arrays;
import java.util.Locale;

/** Why a request was not carried out, in words for the person who made it. */
public final class Refusal extends RuntimeException {
    public enum Code {
        BAD_PACKET,
        BAD_INPUT,
        DENIED,
        /** The request would end jobs, and does not have endJobs. */
        ENDS_JOBS,
        /** What the request names has expired, such as an offer. */
        GONE,
        BUSY,
        FAILED;

        /** A code from a newer server counts as a failure. */
        static Code parse(String text) {
            return Arrays.stream(values())
                    .filter(code -> code.toString().equals(text))
                    .findAny()
                    .orElse(FAILED);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Code code;
    private final String message;

    public Refusal(Code code, String message) {
        this.code = code;
        this.message = message;
    }

    public static Refusal badInput(String message) {
        return new Refusal(Code.BAD_INPUT, message);
    }

    public static Refusal failed(String message) {
        return new Refusal(Code.FAILED, message);
    }

    public Code code() {
        return code;
    }

    @Override
    public String getMessage() {
        return message;
    }
}
