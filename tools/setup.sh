#!/bin/sh
# Installs the missing Debian packages of the named groups: tools/setup.sh build test
set -eu

packages=
for group; do
    listed=$(sed -n "s/^$group: *//p" "$(dirname "$0")"/packages/*.txt)
    [ -n "$listed" ] || { echo "setup: there is no group '$group'" >&2; exit 2; }
    packages="$packages $listed"
done

if ! command -v dpkg-query >/dev/null || ! command -v apt-get >/dev/null; then
    echo "setup: this is not Debian, so nothing is installed. You need the equivalents of:" >&2
    echo "$packages" | xargs >&2
    exit 0
fi

missing=
for package in $packages; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "setup: installing${sudo:+, through sudo}:$missing" >&2
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one argument for each package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
