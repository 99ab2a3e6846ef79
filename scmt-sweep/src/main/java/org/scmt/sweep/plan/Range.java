package org.scmt.sweep.plan;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.SplittableRandom;
import java.util.function.IntFunction;

/** The numbers between two ends, and the three ways to pick from them. Arithmetic is decimal. */
record Range(BigDecimal from, BigDecimal to, Type type, Dialect dialect) {
    private static final int DIGITS = 15;

    private record Computed(BigInteger count, IntFunction<String> formula) implements Values {
        @Override
        public String get(int index) {
            return formula.apply(index);
        }
    }

    Values stepped(BigDecimal step) {
        BigInteger steps = span().divide(step, 0, RoundingMode.FLOOR).toBigInteger();
        return new Computed(
                steps.add(BigInteger.ONE), index -> print(from.add(step.multiply(BigDecimal.valueOf(index)))));
    }

    Values spaced(BigInteger points) {
        BigDecimal gaps = new BigDecimal(points.subtract(BigInteger.ONE).max(BigInteger.ONE));
        return new Computed(points, index -> {
            // Dividing last rounds only once.
            BigDecimal scaled = from.multiply(gaps).add(span().multiply(BigDecimal.valueOf(index)));
            return print(
                    type == Type.INTEGER
                            ? scaled.divide(gaps, 0, RoundingMode.HALF_UP)
                            : scaled.divide(gaps, new MathContext(DIGITS, RoundingMode.HALF_UP)));
        });
    }

    /** A random value depends only on the seed and its index, so it is the same each time. */
    Values drawn(BigInteger points, long seed) {
        return new Computed(points, index -> {
            BigDecimal share = BigDecimal.valueOf(new SplittableRandom(seed + index).nextDouble());
            BigDecimal draw = from.add(span().multiply(share));
            return print(
                    type == Type.INTEGER
                            ? draw.setScale(0, RoundingMode.FLOOR)
                            : draw.round(new MathContext(DIGITS, RoundingMode.FLOOR))
                                    .max(from));
        });
    }

    private BigDecimal span() {
        return to.subtract(from);
    }

    private String print(BigDecimal number) {
        String plain = number.stripTrailingZeros().toPlainString();
        return type == Type.FLOAT && dialect == Dialect.NEW && plain.indexOf('.') < 0 ? plain + ".0" : plain;
    }
}
