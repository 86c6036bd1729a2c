//! Seeded properties over random layouts and boards. A failure is shrunk before it is shown.

mod boards;
mod model;
mod rules;
mod strategies;
