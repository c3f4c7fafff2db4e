#!/usr/bin/env bash
# Rewrites everything that the program generates: the schema, the field reference, the known answers
# and the pictures. Run ./test.sh first.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

./run.sh schema > scenes/scene.schema.json
build/carom schema --markdown > docs/scene-fields.md

build/tests/core_tests --gtest_filter='Lessons.*:Textbook.*' --gtest_brief=1 --gtest_output=json:build/answers.json
python3 docs/known_answers.py build/answers.json > docs/known-answers.md

picture() { build/carom render "$@" --ui --out "docs/pictures/$1.png"; }
build/carom render wrecking --time 3 --fps 20 --size 640x340 --out docs/pictures/wrecking.gif
picture viewer --time 2.4 --set /make/0/count=40
picture collisions
build/carom render pendulum --ui --time 5.6 --with amplitude=100 --out docs/pictures/lesson.png
build/carom render cliff --ui --student ada --out docs/pictures/homework.png
build/carom render joints --time 0.6 --size 1100x620 --out docs/pictures/joints.png
build/carom render tablecloth --time 0.25 --size 1100x560 --out docs/pictures/tablecloth.png
picture sandbox --time 1 --key 0:Ctrl+j
build/carom render slope --time 0.5 --size 1100x560 --out docs/pictures/vectors.png
build/carom render viewer --ui --key 0:Ctrl+i --key 0:F10 --key 0:F10 --key 0:F10 \
  --set /make/0/count=10 --set /make/0/radius=0.2 \
  --set /contact/rule=impulse --out docs/pictures/explain.png
build/carom render sandbox --ui --key 0:Ctrl+b --out docs/pictures/gallery.png
picture forces --time 0.45 --set /box/rotation/2=10
picture asteroids --time 4.1 --key 0-4.1:Space --key 0.4-1.1:Left --key 2.4-2.9:Left --key 3.6-4.1:Up
picture top --time 1 --key 0:w
picture mobile --key 0:Down --key 0:R --key 0:R --key 0:R \
  --set /mobile/depth=4 --set /mobile/bump=[0,10,14,10,0,-10,-14,-10,0]

tutorial() { build/carom render "docs/tutorials/$1.json" --ui --out "docs/pictures/$2.png" "${@:3}"; }
tutorial swing tutorial-swing --time 3.2
tutorial double tutorial-double --time 7.2 --key 0:Ctrl+Shift+j
tutorial tension tutorial-student --student "student 1"
tutorial tension tutorial-lesson --size 1280x980 --key 0:Ctrl+Shift+m
tutorial throw assignment --size 1280x800 --set /assignment/integrators='["semi-implicit"]' --key 0:Ctrl+m
scratch=$(mktemp -d)
sed -n '/^```python/,/^```$/{/^```/!p}' docs/tutorials/python.md | (cd "$scratch" && PYTHONPATH=$OLDPWD/build/python /usr/bin/python3)
mv "$scratch/pendulum.png" docs/pictures/tutorial-python.png
rm -r "$scratch"
