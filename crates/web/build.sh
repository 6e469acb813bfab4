#!/usr/bin/env bash
# Writes the game as a static site: crates/web/build.sh OUT [--serve [PORT]]
set -euo pipefail

if [[ $# -lt 1 || $# -gt 3 || $1 == -* || ${2:---serve} != --serve ]]; then
    echo "usage: $0 OUT [--serve [PORT]]" >&2
    exit 2
fi
start=$PWD own_path=$PATH
mkdir -p "$1"
out=$(cd "$1" && pwd)
target=${CARGO_TARGET_DIR:-$(dirname "$0")/../../target}/web
mkdir -p "$target"
target=$(cd "$target" && pwd)
cd "$(dirname "$0")"
source ./toolchain.sh "$target"

cargo build --locked --target-dir "$target" --lib --target wasm32-unknown-unknown --profile web
rm -rf "$target/site"
cargo run --locked --target-dir "$target" --features bind --bin bind -- \
    "$target/wasm32-unknown-unknown/web/skedaddle_web.wasm" "$target/site"
gzip -9 -n <"$target/site/skedaddle_bg.wasm" >"$target/site/skedaddle.data"
rm "$target/site/skedaddle_bg.wasm"
cp page/*.js "$target/site"
cp ../../LICENSE-* ../../assets/fonts/OFL.txt "$target/site"

# The folder is named for its contents, so that no browser mixes the files of two builds.
folder=skedaddle-$(cat "$target"/site/* | cksum | cut -d' ' -f1)
for old in "$out"/skedaddle-*/skedaddle.data; do
    [[ ! -f $old ]] || rm -r "$(dirname "$old")"
done
mv "$target/site" "$out/$folder"
size=$(($(wc -c <"$out/$folder/skedaddle.data")))
sed "s/@FOLDER@/$folder/; s/@SIZE@/$size/" index.html >"$out/index.html"
echo "The site is in $out. The program is $((size / 1000)) kB."

if [[ $# -gt 1 ]]; then
    root=$(cd ../.. && pwd)
    cd "$start"
    PATH=$own_path exec cargo run --locked --release --no-default-features --manifest-path "$root/Cargo.toml" -- \
        serve --site "$out" --port "${3:-8000}"
fi
