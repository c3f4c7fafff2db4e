#!/usr/bin/env bash
# Gathers the words of the student's view, and brings each catalogue up to date with them.
# With --check it changes nothing, and fails if a catalogue lacks a word or has one too many.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT

gather() {
  find "${@:2}" | LC_ALL=C sort |
    xgettext --files-from=- --language="$1" --from-code=UTF-8 --keyword= --keyword=say --keyword=translatable \
      --no-location --output="$folder/$1.pot"
}
gather C++ core ui app -name '*.[ch]pp'
# xgettext reads no TypeScript.
esbuild --bundle --packages=external --charset=utf8 --log-level=error --format=esm --outfile="$folder/page.js" app/web/page/main.ts
gather JavaScript "$folder/page.js"
# The placeholders are fmt's, which are written as Python's are. msgfmt then checks them.
msgcat --use-first "$folder"/*.pot po/labels.pot --no-wrap |
  sed '/^#, .*format/d; s/^msgid ".*{0}/#, python-brace-format\n&/' >"$folder/all"
for catalogue in po/*.po; do
  if [[ ${1:-} == --check ]]; then
    msgcmp "$catalogue" "$folder/all" 2>&1 | (! grep .)
  else
    msgmerge --quiet --update --backup=off --no-wrap "$catalogue" "$folder/all"
  fi
done
