package org.scmt.invoked;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Converts records to and from JSON. It uses jackson-jr, which starts several times faster than full Jackson. */
public final class Json {
    public static final JSON CODEC = JSON.builder()
            .enable(JSON.Feature.WRITE_NULL_PROPERTIES, JSON.Feature.WRITE_RECORD_FIELDS_IN_DECLARATION_ORDER)
            .disable(JSON.Feature.USE_DEFERRED_MAPS)
            .build();

    private Json() {}

    public static String write(Object value) {
        try {
            return CODEC.asString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
