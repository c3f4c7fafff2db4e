#!/usr/bin/env bash
# Gradescope runs this once, to build its image. Add whatever else your class may use.
set -eu
cd /autograder/source
apt-get update
apt-get install -y bubblewrap build-essential python3 python3-numpy libegl1 libgl1-mesa-dri
if [ -d carom ]; then chmod +x carom/*; else apt-get install -y ./*.deb && chmod go-rwx /usr/bin/carom; fi
