# shellcheck shell=bash
# The list has one name on each line. $SCMT_STATE_DIR/declared-packages is the list that has passed last.

# apply_packages LIST
apply_packages() {
    local names before=() dropped=() name
    mapfile -t names <"$1"
    [[ ! -e $SCMT_STATE_DIR/needed-packages ]] || mapfile -t before <"$SCMT_STATE_DIR/needed-packages"
    [[ ! -e $SCMT_STATE_DIR/packages ]] || mapfile -t -O "${#before[@]}" before <"$SCMT_STATE_DIR/packages"
    for name in "${before[@]}"; do
        [[ ! $name || " ${names[*]} " == *" $name "* ]] || dropped+=("$name")
    done
    # First, so that a new package which needs an old one keeps it.
    install_packages "${names[@]}"
    release_packages "${dropped[@]}"
    put_file "$SCMT_STATE_DIR/declared-packages" <"$1"
}
