//! What cargo cannot tell from the manifest.

fn main() {
    // Themes are embedded, and cargo would not notice a new file among them.
    println!("cargo::rerun-if-changed=themes");
    // Deeply nested input needs the 8 MB of stack that other systems give the main thread. Windows gives 1 MB.
    if std::env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:8388608");
    }
}
