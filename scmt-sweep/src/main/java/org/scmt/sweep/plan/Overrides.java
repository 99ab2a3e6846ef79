package org.scmt.sweep.plan;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.scmt.api.base.Text;
import org.scmt.invoked.Refusal;

/** Values that take the place of those in the plan. */
public final class Overrides {
    private final Map<String, Function<Type, Domain>> domains = new LinkedHashMap<>();

    private Overrides() {}

    /** Each is NAME=VALUE,VALUE, as --set takes it. A comma after a backslash belongs to its value. */
    public static Overrides typed(List<String> settings) {
        Overrides overrides = new Overrides();
        for (String setting : settings) {
            String[] sides = setting.split("=", 2);
            if (sides.length < 2) {
                throw Refusal.badInput("--set takes NAME=VALUE[,VALUE...], not " + Text.quote(setting) + ".");
            }
            List<String> values = Arrays.stream(sides[1].split("(?<!\\\\),", -1))
                    .map(value -> value.replace("\\,", ","))
                    .toList();
            if (overrides.domains.put(sides[0], type -> checked(sides[0], type, values)) != null) {
                throw Refusal.badInput(
                        "--set names " + Text.quote(sides[0]) + " twice. Give its values once, with commas between.");
            }
        }
        return overrides;
    }

    /** The values that an earlier parse of the same plan resolved. */
    public static Overrides resolved(List<Parameter> parameters) {
        Overrides overrides = new Overrides();
        parameters.forEach(
                parameter -> overrides.domains.put(parameter.name(), type -> new Domain.Known(parameter.values())));
        return overrides;
    }

    private static Domain checked(String name, Type type, List<String> typed) {
        List<String> values =
                type.isNumber() ? typed.stream().map(String::strip).toList() : typed;
        for (String value : values) {
            if (!type.allows(value)) {
                throw Refusal.badInput(
                        "--set " + name + ": expected " + type.expectation() + ", but found " + Text.quote(value));
            }
        }
        return type == Type.FILES ? new Domain.Matches(values) : new Domain.Known(new Values.Listed(values));
    }

    void check(Set<String> declared) {
        for (String name : domains.keySet()) {
            if (!declared.contains(name)) {
                throw Refusal.badInput("--set: the plan has no parameter " + Text.quote(name) + ". It has "
                        + (declared.isEmpty() ? "none." : String.join(", ", declared) + "."));
            }
        }
    }

    Domain domainOf(Declaration declaration) {
        return domains.getOrDefault(declaration.name(), type -> declaration.domain())
                .apply(declaration.type());
    }
}
