# Prints the Gflops and the scaled residual in hpcc's report, and fails unless HPL has passed.
/^\|\|Ax-b\|\|.*=/ && / (PASSED|FAILED)$/ { residual = $(NF - 2); passed = $NF == "PASSED" }
sub(/^HPL_Tflops=/, "") { gflops = $0 * 1000 }

END {
    if (!passed || !gflops) exit 1
    printf "%.6f %.6f\n", gflops, residual
}
