//! Notes the compiler's version and the profile, which a study's manifest records.

use std::env;
use std::process::Command;

fn main() {
    let output = env::var_os("RUSTC").and_then(|rustc| Command::new(rustc).arg("--version").output().ok());
    let version = output.and_then(|output| String::from_utf8(output.stdout).ok());
    println!("cargo::rustc-env=NINEFOLD_COMPILER={}", version.as_deref().map_or("unknown", str::trim));
    println!("cargo::rustc-env=NINEFOLD_PROFILE={}", env::var("PROFILE").unwrap_or_default());
    println!("cargo::rerun-if-changed=build.rs");
}
