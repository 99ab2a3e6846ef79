package org.scmt.cli.operations.users;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.PublicKeys;
import org.scmt.api.base.TypedText;
import org.scmt.api.base.UserName;
import org.scmt.api.operations.UserCalls;
import org.scmt.api.operations.UserInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.WaitOption;
import org.scmt.cli.base.output.Table;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Give people an account on the master and on every node, present and future.",
            "Each gets a shared home, SSH between the nodes, and a token to use scmt as themselves."
        },
        footer =
                "%nExamples:%n  scmt user add ada --key ada.pub%n  scmt user add --from class.csv%n  scmt user remove ada")
public final class UserCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "add|remove|list", description = "Default: list.")
    String verb = "list";

    @Parameters(index = "1..*", paramLabel = "USER", description = "Login names.")
    List<String> names = new ArrayList<>();

    @Option(
            names = "--key",
            paramLabel = "FILE",
            description = "Public keys for the account. They replace the earlier ones.")
    @Nullable
    Path key;

    @Option(
            names = {"--from", "--file"},
            paramLabel = "FILE",
            description =
                    "A class list: a spreadsheet's CSV, or a name on each line and perhaps a public key after it.")
    @Nullable
    Path list;

    @Option(
            names = "--column",
            paramLabel = "TITLE",
            description = "The list's column with the logins. Of an e-mail address, the part before the @ counts.")
    @Nullable
    String column;

    @Option(names = "--purge", description = "When removing, also delete their home.")
    boolean purge;

    @Mixin
    JsonOption json = new JsonOption();

    @Mixin
    WaitOption waiting = new WaitOption();

    @Override
    public int run(Context context) throws IOException {
        Map<String, String> users = named(context.screen().in());
        if (verb.equals("list") && users.isEmpty()) {
            return json.print(context, context.list(UserCalls.USERS, new Arguments.Nothing()), UserCommand::print);
        }
        if (verb.equals("add") && !users.isEmpty() && !purge) {
            context.call(UserCalls.ADD_USERS, new UserCalls.AddUsers(users), context.screen()::result);
        } else if (verb.equals("remove") && !users.isEmpty() && key == null) {
            context.call(
                    UserCalls.REMOVE_USERS,
                    new UserCalls.RemoveUsers(List.copyOf(users.keySet()), purge),
                    context.screen()::result);
        } else {
            throw Refusal.badInput(
                    "Use one of: scmt user add NAME [--key FILE], scmt user remove NAME [--purge], scmt user list");
        }
        return waiting.followEvents(context, List.of("master.users", "device.users"));
    }

    private Map<String, String> named(InputStream standardInput) throws IOException {
        if (key != null && (names.size() != 1 || list != null)) {
            throw Refusal.badInput("--key goes with one name. In a list, put each key after its name.");
        }
        if (column != null && list == null) {
            throw Refusal.badInput("--column goes with --from FILE.");
        }
        Map<String, String> users = new LinkedHashMap<>();
        String keys = key == null
                ? ""
                : String.join("\n", PublicKeys.parse(TypedText.read(key, standardInput, UserList.MAX_BYTES)));
        if (key != null && keys.isEmpty()) {
            throw Refusal.badInput(key + " holds no key.");
        }
        names.forEach(name -> users.put(UserName.parse(name), keys));
        if (list != null) {
            users.putAll(
                    UserList.parse(TypedText.read(list, standardInput, UserList.MAX_BYTES), list.toString(), column));
        }
        return users;
    }

    private static void print(List<UserInfo> users, PrintWriter out) {
        Table table = new Table("NAME", "UID", "KEYS", "HOME");
        users.forEach(user -> table.add(user.name(), user.uid(), user.keys(), user.home()));
        table.print(out);
    }
}
