package org.scmt.sweep.plan;

import java.util.Locale;
import java.util.regex.Pattern;

/** The type of a parameter's values. */
enum Type {
    INTEGER("an integer", "[+-]?[0-9]{1,100}"),
    FLOAT("a number", "[+-]?([0-9]{1,100}(\\.[0-9]{0,100})?|\\.[0-9]{1,100})([eE][+-]?0{0,3}[0-9]{1,3})?"),
    TEXT("text of at most 30,000 characters", "(?s).*"),
    FILES("a path", "(?s).+"),
    FROMFILE("text of at most 30,000 characters", "(?s).*");

    /** Linux allows an argument 128 KiB. */
    private static final int MAX_LENGTH = 30_000;

    private final String expectation;
    private final Pattern form;

    Type(String expectation, String form) {
        this.expectation = expectation;
        this.form = Pattern.compile(form);
    }

    String expectation() {
        return expectation;
    }

    boolean allows(String value) {
        return value.length() <= MAX_LENGTH && form.matcher(value).matches();
    }

    boolean isNumber() {
        return this == INTEGER || this == FLOAT;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
