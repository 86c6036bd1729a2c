//! Strategies by name.

mod builtin;
mod entry;
mod literature;
mod reach;

pub use entry::{OptionValues, StrategyEntry, StrategyOption};

use crate::text::nearest;
use crate::{Solver, SpecError, Strategy};

/// Strategies by name. A spec is `name`, or `name:key=value,key=value`.
///
/// ```
/// use ninefold::{Board, Registry};
///
/// let board: Board = ".4.3.....3..2...".parse()?;
/// let mut solver = Registry::builtin().build("min-box:original=true")?;
/// assert_eq!(solver.solve(&board)?.unwrap().to_string(), "1423324143122134");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Registry {
    entries: Vec<StrategyEntry>,
}

impl Registry {
    /// The strategies of this crate.
    pub fn builtin() -> Self {
        Self { entries: builtin::entries() }
    }

    /// Adds a strategy.
    ///
    /// # Errors
    /// If its name is taken, or is not `owner/name` in letters, digits, `-`, `_` and `.`. Names without an owner
    /// are kept for built-in strategies, so that a later release never takes yours.
    pub fn with(mut self, entry: StrategyEntry) -> Result<Self, SpecError> {
        let name = entry.name();
        let is_word = |part: &str| !part.is_empty() && part.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c));
        if !name.split_once('/').is_some_and(|(owner, rest)| is_word(owner) && is_word(rest)) {
            let name = name.escape_debug();
            return Err(SpecError::new(format!(
                "name the strategy '{name}' as owner/name, in letters, digits, -, _ and ."
            )));
        }
        if self.entries.iter().any(|known| known.name() == name) {
            return Err(SpecError::new(format!("a strategy named '{name}' is already registered")));
        }
        self.entries.push(entry);
        Ok(self)
    }

    /// Every strategy, built-in ones first.
    pub fn entries(&self) -> &[StrategyEntry] {
        &self.entries
    }

    /// A solver with the strategy that `spec` selects.
    ///
    /// # Errors
    /// If the name, an option or a value is unknown. The message lists the known ones.
    pub fn build(&self, spec: &str) -> Result<Solver, SpecError> {
        self.strategy(spec).map(Solver::new)
    }

    /// The strategy that `spec` selects, without a solver round it.
    ///
    /// # Errors
    /// As for [`Registry::build`].
    pub fn strategy(&self, spec: &str) -> Result<Box<dyn Strategy + Send>, SpecError> {
        let (entry, options) = self.look_up(spec)?;
        (entry.factory)(&options)
    }

    /// `spec` with every option spelled out, such as `min-box:original=false` for `min-box`.
    ///
    /// # Errors
    /// As for [`Registry::build`].
    pub fn resolve(&self, spec: &str) -> Result<String, SpecError> {
        let (entry, options) = self.look_up(spec)?;
        (entry.factory)(&options).map(|_| options.to_string())
    }

    /// The entry that `spec` selects.
    ///
    /// # Errors
    /// As for [`Registry::build`].
    pub fn entry(&self, spec: &str) -> Result<&StrategyEntry, SpecError> {
        self.look_up(spec).map(|(entry, _)| entry)
    }

    /// Whether the strategy that `spec` selects takes seeds.
    #[cfg(feature = "study")]
    pub(crate) fn is_random(&self, spec: &str) -> Result<bool, SpecError> {
        self.look_up(spec).map(|(entry, values)| entry.is_random_with(&values))
    }

    fn look_up(&self, spec: &str) -> Result<(&StrategyEntry, OptionValues), SpecError> {
        let (name, pairs) = spec.split_once(':').map_or((spec, None), |(name, pairs)| (name, Some(pairs)));
        let Some(entry) = self.entries.iter().find(|entry| entry.name() == name.trim()) else {
            return Err(match literature::spec_for(name) {
                Some(spec) => {
                    SpecError::new(format!("unknown strategy '{}': here that is {spec}", name.escape_debug()))
                }
                None => unknown("strategy", name, "", self.entries.iter().map(StrategyEntry::name)),
            });
        };
        Ok((entry, entry.with_defaults(pairs)?))
    }
}

impl Default for Registry {
    fn default() -> Self {
        Self::builtin()
    }
}

/// The error for a word that is not among the known ones.
fn unknown<'a>(what: &str, word: &str, place: &str, known: impl Iterator<Item = &'a str>) -> SpecError {
    let known: Vec<&str> = known.collect();
    let hint = match nearest(word, known.iter().copied()) {
        Some(nearest) => format!("did you mean '{nearest}'? The choices are {}", known.join(", ")),
        None if known.is_empty() => "it has none".to_owned(),
        None => format!("the choices are {}", known.join(", ")),
    };
    SpecError::new(format!("unknown {what} '{}'{place}: {hint}", word.escape_debug()))
}
