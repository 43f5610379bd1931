#!/bin/bash
# stand-in.sh FOLDER: makes a root file system like the node image's, for a machine that cannot pull one.
# It holds this machine's Debian release, from its own apt mirror, and its Node.js (or the one unpacked in NODE_HOME).
set -euo pipefail
root=$1

suite=$(. /etc/os-release && echo "$VERSION_CODENAME")
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' "Codename: $suite" | sed -n 1p)
if [ -z "$mirror" ]; then
  echo "apt knows no mirror of Debian $suite. Run apt-get update, or set BASE_IMAGE." >&2
  exit 1
fi
debootstrap --variant=minbase "$suite" "$root" "$mirror"
rm -f "$root"/var/cache/apt/archives/*.deb

if [ -n "${NODE_HOME:-}" ]; then
  cp -a --remove-destination "$NODE_HOME"/{bin,lib} "$root/usr/local/"
else
  mkdir -p "$root/usr/local/lib/node_modules"
  cp -L "$(command -v node)" "$root/usr/local/bin/"
  cp -a "$(dirname "$(realpath "$(command -v npm)")")/.." "$root/usr/local/lib/node_modules/npm"
  ln -s ../lib/node_modules/npm/bin/npm-cli.js "$root/usr/local/bin/npm"
fi

# The build reaches the npm registry as this machine does.
install -D -m 644 "${NODE_EXTRA_CA_CERTS:-/etc/ssl/certs/ca-certificates.crt}" "$root/etc/ssl/host.crt"
echo "registry=$(npm config get registry)" >"$root/root/.npmrc"

chroot "$root" useradd --uid 1000 --create-home node
