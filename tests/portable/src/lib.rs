//! The engine's transcript as a bare WebAssembly module, for `.ci/platforms`.

#[path = "../../library/engine/transcript.rs"]
mod transcript;

use std::sync::LazyLock;

/// One byte of the transcript, or -1 past its end. Bare WebAssembly can return only numbers.
#[unsafe(no_mangle)]
pub extern "C" fn transcript_byte(index: usize) -> i32 {
    static TEXT: LazyLock<String> = LazyLock::new(transcript::transcript);
    TEXT.as_bytes().get(index).map_or(-1, |&byte| byte.into())
}
