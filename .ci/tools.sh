# Installs what a check needs, unless it is there already. Sourced by .ci/run and .ci/checks/*.

# apt_install PACKAGE...
apt_install() {
    dpkg -s "$@" >/dev/null 2>&1 && return
    apt-get update -qq >&2
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >&2
}

# Selects the Rust that instruction counts and sizes were recorded with, and the source of its library.
pinned_rust() {
    read -r _ RUSTUP_TOOLCHAIN _ <benches/baseline.txt
    export RUSTUP_TOOLCHAIN
    rustup --quiet toolchain install "$RUSTUP_TOOLCHAIN" --no-self-update --profile minimal \
        --component clippy,rustfmt,rust-src >/dev/null
}
