package org.scmt.daemon.batch.submission;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The options of sbatch that a submitted script may have. */
enum SbatchOption {
    NTASKS('n'),
    NODES('N'),
    CPUS_PER_TASK('c'),
    NTASKS_PER_NODE,
    MEM,
    MEM_PER_CPU,
    TIME('t'),
    CONSTRAINT('C'),
    NODELIST('w'),
    EXCLUDE('x'),
    PARTITION('p'),
    JOB_NAME('J'),
    OUTPUT('o'),
    ERROR('e'),
    OPEN_MODE,
    CHDIR('D'),
    MAIL_USER,
    MAIL_TYPE,
    EXPORT,
    EXCLUSIVE,
    REQUEUE,
    NO_REQUEUE,
    ACCOUNT('A'),
    COMMENT,
    DISTRIBUTION('m'),
    HINT,
    INPUT('i'),
    QOS('q');

    /** These change nothing that SCMT needs to know, and go to Slurm as they are. */
    static final Set<SbatchOption> PASSED_ON = Set.of(ACCOUNT, COMMENT, DISTRIBUTION, HINT, INPUT, QOS);

    private final char letter;

    SbatchOption() {
        this(' ');
    }

    SbatchOption(char letter) {
        this.letter = letter;
    }

    static Optional<SbatchOption> named(String option) {
        String name = option.equals("--tasks-per-node") ? NTASKS_PER_NODE.flag() : option;
        return Stream.of(values())
                .filter(known -> name.equals(known.flag()) || name.equals("-" + known.letter))
                .findAny();
    }

    String flag() {
        return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    boolean takesValue() {
        return this != EXCLUSIVE && this != REQUEUE && this != NO_REQUEUE;
    }
}
