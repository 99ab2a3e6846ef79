package org.scmt.daemon.base.conditions;

/** The comparison operators, named as in the node query. */
public enum Comparison {
    EQ,
    NE,
    LT,
    LE,
    GT,
    GE;

    static Comparison ofSign(String sign) {
        return switch (sign) {
            case "!=" -> NE;
            case "<" -> LT;
            case "<=" -> LE;
            case ">" -> GT;
            case ">=" -> GE;
            default -> EQ;
        };
    }

    /** Takes the result of comparing the host's value with the value in the condition. */
    public boolean accepts(int order) {
        return switch (this) {
            case EQ -> order == 0;
            case NE -> order != 0;
            case LT -> order < 0;
            case LE -> order <= 0;
            case GT -> order > 0;
            case GE -> order >= 0;
        };
    }
}
