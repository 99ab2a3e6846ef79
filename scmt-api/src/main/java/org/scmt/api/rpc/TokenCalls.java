package org.scmt.api.rpc;

import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Note;
import org.scmt.invoked.Action;

/** The actions on tokens and dashboard logins. Names here are part of the protocol. */
public final class TokenCalls {
    public record CreateToken(String role, @Nullable String name) {}

    public record RevokeToken(String name) {}

    public static final Action<CreateToken, TokenInfo> CREATE_TOKEN =
            new Action<>("create-token", CreateToken.class, TokenInfo.class);
    public static final Action<Arguments.Nothing, TokenInfo> TOKENS =
            new Action<>("tokens", Arguments.Nothing.class, TokenInfo.class);
    public static final Action<RevokeToken, Note> REVOKE_TOKEN =
            new Action<>("revoke-token", RevokeToken.class, Note.class);
    public static final Action<Arguments.Nothing, LoginLink> LOGIN_LINK =
            new Action<>("login-link", Arguments.Nothing.class, LoginLink.class);
    public static final Action<Arguments.Nothing, Identity> IDENTITY =
            new Action<>("identity", Arguments.Nothing.class, Identity.class);

    private TokenCalls() {}
}
