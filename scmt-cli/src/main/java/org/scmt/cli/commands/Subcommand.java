package org.scmt.cli.commands;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;

/** A command of scmt. Picocli has filled in its options by the time it runs. */
public interface Subcommand {
    /** Returns the exit status. */
    int run(Context context) throws IOException;

    /** Every command by its name, in the order of the help. */
    static Map<String, Subcommand> all() {
        Map<String, Subcommand> all = new LinkedHashMap<>();
        all.put("init", new InitCommand());
        all.put("nodes", new NodesCommand());
        all.put("wait", new WaitCommand());
        all.put("events", new EventsCommand());
        all.put("log", new LogCommand());
        all.put("retry", new RetryCommand());
        all.put("doctor", new DoctorCommand());
        all.put("top", new TopCommand());
        all.put("dashboard", new DashboardCommand());
        all.put("alerts", new AlertsCommand());
        all.put("query", new QueryCommand());
        all.put("benchmark", new BenchmarkCommand());
        all.put("exec", new ExecCommand());
        all.put("copy", new CopyCommand());
        all.put("fetch", new FetchCommand());
        all.put("ssh", new SshCommand());
        all.put("submit", new SubmitCommand());
        all.put("jobs", new JobsCommand());
        all.put("output", new OutputCommand());
        all.put("cancel", new CancelCommand());
        all.put("queue", new QueueCommand());
        all.put("usage", new UsageCommand());
        all.put("policy", new PolicyCommand());
        all.put("sweep", new SweepCommand());
        all.put("nodeset", new NodesetCommand());
        all.put("group", new GroupCommand());
        all.put("user", new UserCommand());
        all.put("drain", new DrainCommand());
        all.put("resume", new ResumeCommand());
        all.put("reboot", new RebootCommand());
        all.put("upgrade", new UpgradeCommand());
        all.put("poweroff", new PoweroffCommand());
        all.put("locate", new LocateCommand());
        all.put("renumber", new RenumberCommand());
        all.put("inventory", new InventoryCommand());
        all.put("plugins", new PluginsCommand());
        all.put("install-plugin", new InstallPluginCommand());
        all.put("uninstall-plugin", new UninstallPluginCommand());
        all.put("new-plugin", new NewPluginCommand());
        all.put("register-device", new RegisterDeviceCommand());
        all.put("remove-device", new RemoveDeviceCommand());
        all.put("replace-device", new ReplaceDeviceCommand());
        all.put("approve", new ApproveCommand());
        all.put("password", new PasswordCommand());
        all.put("prepare-card", new PrepareCardCommand());
        all.put("backup", new BackupCommand());
        all.put("restore", new RestoreCommand());
        all.put("recovery-key", new RecoveryKeyCommand());
        all.put("standby", new StandbyCommand());
        all.put("cluster", new ClusterCommand());
        all.put("clusters", new ClustersCommand());
        all.put("token", new TokenCommand());
        all.put("certificate", new CertificateCommand());
        all.put("key", new KeyCommand());
        return all;
    }
}
