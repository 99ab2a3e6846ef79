package org.scmt.daemon.rpc.router;

import java.util.function.Supplier;
import org.scmt.api.rpc.Identity;
import org.scmt.api.rpc.LoginLink;
import org.scmt.api.rpc.TokenCalls;
import org.scmt.daemon.base.config.Settings;
import org.scmt.daemon.rpc.access.BrowserSessions;
import org.scmt.daemon.rpc.access.Role;
import org.scmt.daemon.rpc.access.Tokens;

/** The handlers that create, list and revoke tokens, and that log a browser in with one. */
public record TokenActions(Tokens tokens, BrowserSessions sessions, Supplier<Settings> settings) {
    public void addTo(Router router) {
        router.addChange(
                TokenCalls.CREATE_TOKEN,
                "token create",
                (request, call) -> call.send(tokens.create(request.name(), Role.parse(request.role()))),
                request -> "--role " + request.role() + (request.name() == null ? "" : " --name " + request.name()));
        router.add(
                TokenCalls.TOKENS, Role.ADMIN, (request, call) -> tokens.list().forEach(call::send));
        router.addChange(
                TokenCalls.REVOKE_TOKEN,
                "token revoke",
                (request, call) -> tokens.revoke(request.name()),
                TokenCalls.RevokeToken::name);
        router.add(
                TokenCalls.LOGIN_LINK,
                Role.VIEWER,
                (request, call) -> call.send(new LoginLink(
                        "/login?code=" + sessions.invite(call.caller()),
                        (int) BrowserSessions.LINK_LIFE.toMinutes(),
                        settings.get().remoteAddress().isPresent())));
        router.add(
                TokenCalls.IDENTITY,
                Role.VIEWER,
                (request, call) -> call.send(new Identity(
                        settings.get().cluster().name(),
                        call.caller().name(),
                        call.caller().role().toString(),
                        call.caller().account())));
    }
}
