# What the checks of the packages under examples/ share.

source .ci/tools.sh

# lint [CARGO ARGUMENT...]: checks the format and the lints of the package in this directory.
lint() {
    cargo fmt --check
    cargo clippy --locked --quiet "$@" -- -D warnings
}

# Installs QEMU, and has cargo build the standard library, for any target. Call it from the root.
cross_compile() {
    apt_install binutils qemu-system-arm
    pinned_rust
    export RUSTC_BOOTSTRAP=1 CARGO_UNSTABLE_BUILD_STD=core
}
