#!/usr/bin/env bash
# Tries Carom on other Linuxes, each in a chroot under build-roots: run.sh [packages|source]
#   packages  the archive on Debian 11, whose glibc is older than Ubuntu 22.04's, and the .deb on Debian 13
#   source    ./test.sh on Debian 13's own packages
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
source third_party/packages.sh
source third_party/sources.sh
((EUID == 0)) || exec sudo "$PWD/tests/linux/run.sh" "$@"
install_packages debootstrap

# inside RELEASE COMMANDS runs them on a bare system. Its mounts end with them.
inside() {
  local root=$PWD/build-roots/$1
  [[ -f $root/etc/debian_version ]] || debootstrap --variant=minbase "$1" "$root" "$(debian_mirror)"
  mkdir -p "$root/carom"
  cp -L /etc/resolv.conf /etc/hosts "$root/etc"
  unshare --mount sh -ec 'mount --rbind /proc "$0/proc"; mount --rbind /dev "$0/dev"; mount --rbind "$0" "$0"
    exec chroot "$0" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive bash -euc "cd /carom; $1"' "$root" "$2"
}

give() {
  rm -rf "build-roots/$1/carom"
  inside "$1" true
  cp "${@:2}" "build-roots/$1/carom"
}

try_packages() {
  ./package.sh linux
  ./package.sh deb
  give bullseye build/carom-*-linux-*.tar.gz tests/linux/use.sh
  inside bullseye 'tar -xzf carom-*.tar.gz; PATH=$(echo "$PWD"/carom-*/bin):$PATH bash use.sh'
  give trixie build/carom_*.deb tests/linux/use.sh
  inside trixie 'apt-get update -qq; apt-get install -y -qq ./carom_*.deb >/dev/null; bash use.sh; apt-get purge -y -qq carom'
}

try_source() {
  inside trixie 'mkdir -p /source'
  git ls-files -z --cached --others --exclude-standard | tar --null -cT - | tar -xC build-roots/trixie/source
  inside trixie 'cd /source; CAROM_PRESET=ci ./test.sh'
}

[[ ${1:-packages} != packages ]] || try_packages
[[ ${1:-source} != source ]] || try_source
