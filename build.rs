//! Themes are embedded, and cargo would not notice a new file among them.

fn main() {
    println!("cargo::rerun-if-changed=themes");
}
