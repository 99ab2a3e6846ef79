#!/bin/bash
# Debian 12's front end stops with errors on Debian 12's PHP, so a mended copy is served.
# apt runs this too, so that a security update reaches the copy.
set -euo pipefail
umask 022

original=/usr/share/ganglia-webfrontend
pages=/var/lib/scmt-ganglia/pages
mends=${0%/*}

[[ -d $original ]] || exit 0
exec 9>/run/scmt-ganglia-pages.lock
flock 9
[[ ${1-} != --if-changed || ! -e $pages || $(find -L "$original" -cnewer "$pages/conf.php" -print -quit) ]] || exit 0

rm -rf "$pages.new"
cp -rLT "$original" "$pages.new"
find "$pages.new" -name '*.php' -exec sed --in-place --regexp-extended --file "$mends/php8.sed" {} +
cp "$mends/conf.php" "$pages.new/conf.php"
rm -rf "$pages"
mv "$pages.new" "$pages"
