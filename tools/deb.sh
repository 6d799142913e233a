#!/bin/sh
# Packs the files installed in WORK/debian/gramstore: tools/deb.sh WORK VERSION DESTINATION
set -eu
umask 022

work=$1
version=$2
destination=$3
source=$(dirname "$0")/..
root=$work/debian/gramstore
docs=$root/usr/share/doc/gramstore

strip --strip-unneeded "$root"/usr/bin/gramstore "$root"/usr/lib/*/gramstore.so \
    "$root"/usr/lib/*/libgramstore.so."$version"
strip --strip-debug "$root"/usr/lib/*/libgramstore.a
gzip -9n "$root"/usr/share/man/man1/gramstore.1
mkdir -p "$docs" "$root"/DEBIAN
cp -r "$source"/README.md "$source"/docs "$source"/examples "$docs"
cp "$source"/LICENSE "$docs"/copyright
gzip -9n <"$source"/CHANGELOG.md >"$docs"/changelog.gz

# dpkg-shlibdeps runs only inside a source package.
printf 'Source: gramstore\n\nPackage: gramstore\nArchitecture: any\n' >"$work"/debian/control
depends=$(cd "$work" && dpkg-shlibdeps -O debian/gramstore/usr/bin/gramstore \
    debian/gramstore/usr/lib/*/libgramstore.so."$version")

sed -e "s/@VERSION@/$version/; s/@ARCHITECTURE@/$(dpkg --print-architecture)/" \
    -e "s/@SIZE@/$(du -sk "$root" | cut -f1)/; s/@DEPENDS@/${depends#shlibs:Depends=}/" \
    "$source"/packaging/control.in >"$root"/DEBIAN/control
echo 'activate-noawait ldconfig' >"$root"/DEBIAN/triggers
echo "libgramstore 0 gramstore (>= $version)" >"$root"/DEBIAN/shlibs
(cd "$root" && find usr -type f -exec md5sum {} +) >"$root"/DEBIAN/md5sums
chmod -R go+rX,go-w "$root"
dpkg-deb --root-owner-group --build "$root" "$destination"
