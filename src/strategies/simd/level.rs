//! Instruction sets by name.

use fearless_simd::Level;

/// `best`, and then every instruction set that can be asked for, widest first.
pub(crate) const LEVEL_NAMES: [&str; 6] = ["best", "avx512", "avx2", "sse4.2", "sse2", "neon"];

/// The level with this name, if the CPU has it.
pub(super) fn named(name: &str) -> Option<Level> {
    let best = Level::new();
    match name {
        "best" => Some(best),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "avx512" => best.as_avx512().map(Level::Avx512),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "avx2" => best.as_avx2().map(Level::Avx2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse4.2" => best.as_sse4_2().map(Level::Sse4_2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse2" => best.as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "aarch64")]
        "neon" => best.as_neon().map(Level::Neon),
        _ => None,
    }
}

/// What `best` means on this CPU.
#[cfg(feature = "study")]
pub(crate) fn instruction_set() -> &'static str {
    LEVEL_NAMES[1..].iter().find(|name| named(name).is_some()).unwrap_or(&"portable")
}
