package org.scmt.daemon.base.conditions;

/** By the names that the node query uses. */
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

    /** Given how the host's value compares with the one asked for. */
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
