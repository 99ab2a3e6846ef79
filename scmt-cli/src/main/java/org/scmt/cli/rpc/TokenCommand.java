package org.scmt.cli.rpc;

import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.rpc.TokenCalls;
import org.scmt.api.rpc.TokenInfo;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.JsonOption;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.output.Table;
import org.scmt.cli.base.output.Times;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Create, list and revoke tokens, with which others use scmt without sudo.",
            "A token goes in ~/.config/scmt/token, or in SCMT_TOKEN."
        },
        footer =
                "%nExamples:%n  scmt token create --role viewer --name ada%n  scmt token list%n  scmt token revoke ada")
public final class TokenCommand implements Subcommand {
    @Parameters(
            index = "0",
            paramLabel = "create|list|revoke",
            description = "create prints the token, which is never shown again.")
    String verb;

    @Parameters(index = "1", arity = "0..1", paramLabel = "NAME", description = "The token to revoke.")
    @Nullable
    String revoked;

    @Option(names = "--role", paramLabel = "ROLE", description = "viewer, user or admin.")
    @Nullable
    String role;

    @Option(names = "--name", paramLabel = "NAME", description = "Whose it is, for the list and the events.")
    @Nullable
    String name;

    @Mixin
    JsonOption json = new JsonOption();

    @Override
    public int run(Context context) {
        if (verb.equals("create") && role != null && revoked == null) {
            return json.print(
                    context,
                    context.list(TokenCalls.CREATE_TOKEN, new TokenCalls.CreateToken(role, name)),
                    (made, out) -> out.println(made.get(0).token()));
        }
        if (verb.equals("list") && revoked == null) {
            return json.print(context, context.list(TokenCalls.TOKENS, new Arguments.Nothing()), TokenCommand::print);
        }
        if (verb.equals("revoke") && revoked != null) {
            context.list(TokenCalls.REVOKE_TOKEN, new TokenCalls.RevokeToken(revoked));
            context.screen().out().println("Revoked " + revoked + ".");
            return Exit.DONE;
        }
        throw Refusal.badInput("Use one of: scmt token create --role ROLE, scmt token list, scmt token revoke NAME");
    }

    private static void print(List<TokenInfo> tokens, PrintWriter out) {
        Table table = new Table("NAME", "ROLE", "CREATED");
        tokens.forEach(token -> table.add(token.name(), token.role(), Times.local(token.created())));
        table.print(out);
    }
}
