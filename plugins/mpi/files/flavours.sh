# shellcheck shell=bash
# Written by SCMT; edits are overwritten.

# flavour_of WORD...: the MPI that the first program among them was built with. For a script, the one that mpicc is.
flavour_of() {
    local word flavour
    for word; do
        [[ -f $word && -x $word ]] || continue
        # The names of its libraries are near its start.
        case $(head --bytes 4M -- "$word" | LC_ALL=C grep --text --only-matching --max-count 1 -E 'libmpi(ch)?(fort|cxx|_[a-z0-9_]+)?\.so') in
            libmpich*) echo mpich && return ;;
            libmpi*) echo openmpi && return ;;
        esac
    done
    # An mpirun starts its helpers through srun.
    [[ ! ${SCMT_MPI-} ]] || { echo "$SCMT_MPI" && return; }
    for flavour in openmpi mpich; do
        [[ ! -e /cluster/home/mpiuser/$flavour-run ]] || { echo "$flavour" && return; }
    done
}
