#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Add whatever else your class may use.
set -eu
cd /autograder/source
apt-get update
apt-get install -y bubblewrap build-essential python3 python3-numpy libseccomp2 libegl1 libgl1-mesa-dri
for archive in carom-*-linux-*.tar.gz; do
  [ ! -f "$archive" ] || tar -xzf "$archive" --wildcards --strip-components=2 '*/bin/carom'
done
chmod +x carom && ./carom --version ||
  { echo "Carom does not run here. Put its Linux archive in this folder, and upload again."; exit 1; }
