//! Instruction sets by name.

use fearless_simd::Level;

/// `best`, and then every instruction set that can be asked for, widest first.
pub(crate) const LEVEL_NAMES: [&str; 6] = ["best", "avx512", "avx2", "sse4.2", "sse2", "neon"];

/// The level with this name, if the CPU has it.
pub(super) fn named(name: &str) -> Option<Level> {
    match name {
        "best" => Some(quickest()),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "avx512" => Level::new().as_avx512().map(Level::Avx512),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "avx2" => Level::new().as_avx2().map(Level::Avx2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse4.2" => Level::new().as_sse4_2().map(Level::Sse4_2),
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        "sse2" => Level::new().as_sse2().map(Level::Sse2),
        #[cfg(target_arch = "aarch64")]
        "neon" => Level::new().as_neon().map(Level::Neon),
        _ => None,
    }
}

/// The widest level, except on Zen 4. That runs a 512-bit vector as two halves, and takes up to 30% longer than with AVX2.
pub(super) fn quickest() -> Level {
    named(instruction_set()).unwrap_or_else(Level::new)
}

/// What `best` means on this CPU.
pub(crate) fn instruction_set() -> &'static str {
    // Only AMD has the first, and Zen 5 added the second.
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let has_halves = is_x86_feature_detected!("sse4a") && !is_x86_feature_detected!("avx512vp2intersect");
    #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
    let has_halves = false;
    LEVEL_NAMES[1 + usize::from(has_halves)..].iter().find(|name| named(name).is_some()).unwrap_or(&"portable")
}
