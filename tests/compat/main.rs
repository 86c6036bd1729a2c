//! The promises of `docs/compatibility.md`, as each release made them.
//!
//! This folder is only ever added to. If something here fails, the change has broken someone's program or data.

#[cfg(feature = "cli")]
mod transcript;

mod v0_1 {
    #[cfg(feature = "cli")]
    mod commands;
    mod library;
}

mod v0_2 {
    #[cfg(feature = "cli")]
    mod commands;
    mod library;
    mod rules;
}
