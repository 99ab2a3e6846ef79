package org.scmt.cli.operations.membership;

import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.scmt.api.base.Arguments;
import org.scmt.api.base.Ipv4;
import org.scmt.api.base.Mac;
import org.scmt.api.nodes.Phase;
import org.scmt.api.operations.MembershipCalls;
import org.scmt.cli.base.Context;
import org.scmt.cli.base.Exit;
import org.scmt.cli.base.Subcommand;
import org.scmt.cli.base.connection.NoDaemon;
import org.scmt.invoked.Refusal;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Tell SCMT that a board has an address. The DHCP hook does this for you.",
        footer = "%nExample:%n  scmt register-device 00:1e:06:30:0a:01 10.46.0.7")
public final class RegisterDeviceCommand implements Subcommand {
    @Parameters(index = "0", arity = "0..1", paramLabel = "MAC", description = "In any common format.")
    @Nullable
    String mac;

    @Parameters(index = "1", arity = "0..1", paramLabel = "IP", description = "The address that the board has now.")
    @Nullable
    String ip;

    @Option(names = "--spool", description = "Instead, register the leases that wait in /var/spool/scmt.")
    boolean fromSpool;

    @Override
    public int run(Context context) throws IOException {
        Spool spool = new Spool(context.layout().spool());
        if (fromSpool && mac == null) {
            spool.drain(lease -> registerOrReport(context, lease));
            return Exit.DONE;
        }
        if (fromSpool || mac == null || ip == null) {
            throw Refusal.badInput(
                    "Give a MAC and an address, as in: scmt register-device 00:1e:06:30:0a:01 10.46.0.7");
        }
        MembershipCalls.Lease lease = new MembershipCalls.Lease(
                Mac.parse(mac).toString(), Ipv4.parse(ip).toString());
        try {
            context.call(MembershipCalls.REGISTER_DEVICE, lease, context.screen()::result);
        } catch (NoDaemon e) {
            if (!context.isRemote() && spool.isWritable()) {
                spool.add(lease);
                context.screen().tell("The lease is kept until the daemon starts.");
            }
            throw e;
        }
        // The classic dhcpd.conf line runs this same command as root. dhcpd is a service, and so has no HOME.
        if (context.connection().environment().containsKey("HOME")) {
            approveIfPending(context, lease.mac());
        }
        return Exit.DONE;
    }

    private static void approveIfPending(Context context, String mac) {
        try {
            if (context.list(MembershipCalls.NODES, new Arguments.Filter(mac, null))
                            .get(0)
                            .phase()
                    == Phase.PENDING) {
                context.call(
                        MembershipCalls.APPROVE,
                        new MembershipCalls.Approve(List.of(mac), null),
                        context.screen()::result);
            }
        } catch (Refusal refusal) {
            // The board was removed, or the caller is no admin. The lease is registered all the same.
        }
    }

    /** A lease that can never be registered must not block those behind it. */
    private static void registerOrReport(Context context, MembershipCalls.Lease lease) {
        try {
            context.call(MembershipCalls.REGISTER_DEVICE, lease, context.screen()::result);
        } catch (Refusal refusal) {
            if (refusal.code() != Refusal.Code.BAD_INPUT) {
                throw refusal;
            }
            context.screen().tell(refusal.getMessage());
        }
    }
}
