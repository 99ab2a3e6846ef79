package org.scmt.cli.batch;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;

class JobEnvironmentTest {
    @Test
    void aJobGetsEveryByteOfItsSubmittersAndNothingOfAnEnclosingJob() {
        String limits =
                "Limit  Soft Limit  Hard Limit  Units\nMax stack size  unlimited  unlimited  bytes\nMax processes  7  9  processes\nMax open files  512  1024  files\n";
        String sent = JobEnvironment.of(
                "A=m\344rz\nb\0SLURM_NTASKS=4\0LC_ALL=C.UTF-8\0BASH_FUNC_f%%=() { :; }\0SCMT_CALLERS_LC_ALL=sv_SE\0",
                "Name:\tjava\nUmask:\t0027\n", limits);
        assertThat(new String(Base64.getDecoder().decode(sent), StandardCharsets.ISO_8859_1).split("\0"))
                .containsExactly(
                        "A=m\344rz\nb",
                        "BASH_FUNC_f%%=() { :; }",
                        "LC_ALL=sv_SE",
                        "SCMT_UMASK=0027",
                        "SLURM_RLIMIT_STACK=18446744073709551615",
                        "SLURM_RLIMIT_NOFILE=512");
    }
}
