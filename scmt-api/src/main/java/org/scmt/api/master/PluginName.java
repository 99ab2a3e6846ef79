package org.scmt.api.master;

/** The rule for a plugin's name, which also names folders and variables. */
public final class PluginName {
    public static final String RULE = "Use up to 40 letters, digits, hyphens and underscores, and not the name core.";

    private PluginName() {}

    public static boolean isValid(String name) {
        return name.matches("[A-Za-z0-9][A-Za-z0-9_-]{0,39}") && !name.equalsIgnoreCase("core");
    }
}
