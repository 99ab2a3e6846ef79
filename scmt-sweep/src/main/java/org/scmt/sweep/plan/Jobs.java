package org.scmt.sweep.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.List;
import org.scmt.api.batch.SweepCalls;
import org.scmt.invoked.Refusal;

/** Every combination of the parameters' values. A job's values follow from its number, so none is stored. */
public final class Jobs {
    private static final BigInteger MAX = BigInteger.valueOf(SweepCalls.MAX_JOBS);

    private final List<Parameter> parameters;
    private final int count;

    Jobs(List<Parameter> parameters) {
        BigInteger product = parameters.stream()
                .map(parameter -> parameter.values().count())
                .reduce(BigInteger.ONE, BigInteger::multiply);
        if (product.compareTo(MAX) > 0) {
            String shown = product.bitLength() < 200
                    ? product.toString()
                    : "about " + new BigDecimal(product).round(new MathContext(3));
            throw Refusal.badInput("The plan makes " + shown + " jobs, and a sweep may have at most " + MAX
                    + ". Narrow a parameter, in the plan or with --set.");
        }
        this.parameters = List.copyOf(parameters);
        this.count = product.intValue();
    }

    public int count() {
        return count;
    }

    public List<Parameter> parameters() {
        return parameters;
    }

    public List<String> names() {
        return parameters.stream().map(Parameter::name).toList();
    }

    /** In the order of the parameters. Jobs count from 1, and the last parameter varies fastest. */
    public List<String> valuesOf(int job) {
        String[] values = new String[parameters.size()];
        int rest = job - 1;
        for (int column = values.length - 1; column >= 0; column--) {
            Values choices = parameters.get(column).values();
            int size = choices.count().intValue();
            values[column] = choices.get(rest % size);
            rest /= size;
        }
        return List.of(values);
    }
}
