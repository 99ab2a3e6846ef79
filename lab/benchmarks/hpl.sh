#!/bin/bash
# HPL on one board, which has all of the machine's cores, beside the same problem in Debian's example input under plain mpirun.
# shellcheck source=SCRIPTDIR/../lib/bench.sh
source "${0%/*}/../lib/bench.sh"

last() {
    master scmt benchmark --last --json | master jq ".[0].hpl[0].$1"
}

# by_hand SIZE: prints the Gflops.
by_hand() {
    on_host board-1 su odroid -c "cd && rm -f hpccoutf.txt &&
        sed -E 's/^[0-9]+( +Ns)/$1\1/; s/^[0-9]+( +NBs)/192\1/; s/^[0-9]+( +Ps)/1\1/; s/^[0-9]+( +Qs)/$(nproc)\1/' \
            /usr/share/doc/hpcc/examples/_hpccinf.txt >hpccinf.txt &&
        OMP_NUM_THREADS=1 mpirun -np $(nproc) hpcc >&2 && grep -qx Success=1 hpccoutf.txt && cat hpccoutf.txt" |
        awk -F = '$1 == "HPL_Tflops" { print $2 * 1000 }'
}

fresh_cluster 1
# The lab's images leave out the documentation.
on_host board-1 sh -c 'echo "path-include=/usr/share/doc/hpcc/*" >/etc/dpkg/dpkg.cfg.d/zz-hpcc'
quietly master scmt install-plugin hpl --set memory=60M
scmt=() hand=()
for _ in 1 2 3; do
    quietly master scmt benchmark --hpl
    scmt+=("$(last gflops)")
    hand+=("$(by_hand "$(last size)")")
done

heading "hpl: $(last size) equations on $(nproc) cores"
median_figure 'scmt benchmark --hpl' Gflops "${scmt[@]}"
median_figure 'by hand' Gflops "${hand[@]}"
target 'no slower than by hand' "$(median "${scmt[@]}") >= $(median "${hand[@]}")"
