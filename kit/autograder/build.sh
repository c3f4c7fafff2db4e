#!/bin/sh
# Makes ./main from the submission in the current folder, in whichever language it is.
set -eu
kit=$(cd "$(dirname "$0")" && pwd)
rm -f main
if [ -f Makefile ] || [ -f makefile ]; then
  make main
elif [ -f main.cpp ]; then
  c++ -O2 -std=c++17 -I"$kit" ./*.cpp -o main
elif [ -f main.c ]; then
  cc -O2 -I"$kit" ./*.c -o main -lm
elif [ -f main.py ] || [ -f step.py ]; then
  for file in carom_kit.py main.py step.py; do [ -f $file ] || cp "$kit/$file" .; done
  printf '#!/bin/sh\nexec python3 main.py "$@"\n' > main
  chmod +x main
else
  echo "There is no main.c, main.cpp, main.py, step.py or Makefile at the top of the submission." >&2
  exit 1
fi
