#!/usr/bin/env bash
# What a teacher does with an installed Carom. run.sh runs this in a chroot, since it sets up an autograder.
set -euo pipefail

carom run projectile --with angle=45 --time 3 | grep -F '"range": 14.69387'  # 12²/9.8 m
carom share projectile --out lesson.html
grep -q 'Independent JPEG Group' lesson.html

# What any desktop has. Nothing above needs it.
apt-get update -qq
apt-get install -y -qq --no-install-recommends xvfb xauth xdotool libxcursor1 libxi6 libxrandr2 libgl1 libegl1 libgl1-mesa-dri >/dev/null

rm -rf /autograder
mkdir -p /autograder/results
carom assign viewer --out lab 2>warnings
[[ ! -s warnings ]]
mv lab/autograder /autograder/source
mv lab/handout/c /autograder/submission
grep -q 'Independent JPEG Group' /autograder/source/licences.txt
bash /autograder/source/setup.sh >/dev/null
/autograder/source/run_autograder
# The starter moves nothing and draws nothing, so each of the six parts is judged, and differs.
[[ $(grep -o '"output": "differs' /autograder/results/results.json | wc -l) == 6 ]]

xvfb-run -a bash -ec 'carom projectile & timeout 60 xdotool search --sync --name Carom; sleep 3; kill $!'
echo "Carom works on $(source /etc/os-release && echo "$PRETTY_NAME")."
