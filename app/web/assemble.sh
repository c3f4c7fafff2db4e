#!/usr/bin/env bash
# assemble.sh ENGINE FOLDER joins ENGINE.js, ENGINE.wasm, the script, the style and
# FOLDER/licences.txt into FOLDER/index.html. The engine comes in pieces, so that the bar moves while
# the page arrives.
set -euo pipefail
page=$(dirname "${BASH_SOURCE[0]}")/page

gzip -9n <"$1.wasm" | base64 -w 131072 >"$1.pieces"
# Each font comes in three formats, of which one will do.
esbuild --bundle --minify --loader:.woff2=dataurl --loader:.{woff,ttf}=empty --log-level=warning "$page/page.css" >"$1.css"
{
  sed -e "/@STYLE@/{r $1.css" -e "d}" -e "s/@PIECES@/$(wc -l <"$1.pieces")/; s|@ICON@|$(base64 -w 0 "$page/../../packaging/carom.svg")|" "$page/head.html"
  echo '<script>'
  esbuild --bundle --minify --target=es2020 --log-level=warning "$page/main.ts"
  echo '</script>'
  sed 's|.*|<script>caromPiece("&")</script>|' "$1.pieces"
  echo '<script>'
  cat "$1.js"
  echo '</script><pre id="licences" hidden>'
  iconv -c -f UTF-8 -t UTF-8 "$2/licences.txt" | tr -d '\f' | sed 's/&/\&amp;/g; s/</\&lt;/g'
  echo '</pre></body></html>'
} >"$2/index.part"
mv "$2/index.part" "$2/index.html"
