//! Sets `cfg(full)` for a run with `BT_FULL`, the only one to compile the tests that take rustc longest.

fn main() {
    println!("cargo::rerun-if-env-changed=BT_FULL");
    println!("cargo::rustc-check-cfg=cfg(full)");
    if std::env::var_os("BT_FULL").is_some() {
        println!("cargo::rustc-cfg=full");
    }
}
