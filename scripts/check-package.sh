#!/bin/sh
# Packs the package, checks it, and installs it as a user would: from the tarball, and from a git URL of HEAD.
set -eu
root=$PWD
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

npm pack --loglevel=error --pack-destination "$work" >/dev/null
tarball=$(ls "$work"/*.tgz)
publint run --strict "$tarball"
attw --profile esm-only "$tarball"

for source in "$tarball" "git+file://$root"; do
  echo "Installing $source"
  cd "$(mktemp -d "$work/game-XXXXXX")"
  echo '{ "type": "module" }' >package.json
  npm install --no-audit --no-fund bitecs "$source"
  installed=$(ls node_modules | xargs)
  if [ "$installed" != 'bitecs earcut meshoptimizer surefoot' ]; then
    echo "Unexpected packages: $installed" >&2
    exit 1
  fi
  cp "$root/tests/package/game.ts" .
  tsc --strict --module esnext --moduleResolution bundler --noEmit game.ts
  tsc --strict --module nodenext game.ts
  node game.js
done
