# Sourced, with a folder that it may install into. It puts a Rust that builds for the web on the PATH.
# shellcheck shell=bash

has_wasm() { [[ -d $(rustc --print target-libdir --target wasm32-unknown-unknown 2>/dev/null) ]]; }

if has_wasm; then
    :
elif [[ -x $1/rust/bin/cargo ]]; then
    PATH=$1/rust/bin:$PATH
elif command -v rustup >/dev/null && rustup target add wasm32-unknown-unknown; then
    :
elif command -v micromamba >/dev/null; then
    echo "Installing Rust for the web from conda-forge, in $1/rust" >&2
    micromamba create --yes --quiet --prefix "$1/rust" --channel conda-forge \
        rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
    PATH=$1/rust/bin:$PATH
else
    echo "The page needs Rust 1.95 or later with the target wasm32-unknown-unknown." >&2
    echo "Install rustup or micromamba, and run this again: either can fetch it." >&2
    exit 1
fi
