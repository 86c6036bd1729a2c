//! One strategy's name, description and options.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::{reach, unknown};
use crate::SpecError;
use crate::{Solver, Strategy};

type Factory = dyn Fn(&OptionValues) -> Result<Box<dyn Strategy + Send>, SpecError> + Send + Sync;

/// A strategy as a [`Registry`](crate::Registry) knows it: its name, its options, and how to make one.
///
/// ```
/// use ninefold::{Registry, StrategyEntry, StrategyOption, strategies::MinBox};
///
/// let entry = StrategyEntry::with_options("ada/boxes", "min-box under another name", |options| {
///     Ok(MinBox::new().original(options.get("flawed")?))
/// })
/// .option(StrategyOption::new("flawed", "false", "keep the flaw").values(["false", "true"]));
///
/// let registry = Registry::builtin().with(entry)?;
/// assert_eq!(registry.resolve("ada/boxes")?, "ada/boxes:flawed=false");
/// # Ok::<(), ninefold::SpecError>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct StrategyEntry {
    name: String,
    summary: String,
    layouts: OnceLock<String>,
    is_incomplete: bool,
    is_random: bool,
    options: Vec<StrategyOption>,
    pub(super) factory: Arc<Factory>,
}

impl StrategyEntry {
    /// A strategy without options. Its name has the form `owner/name`.
    pub fn new<S: Strategy + Send + 'static>(
        name: impl Into<String>,
        summary: impl Into<String>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        Self::with_options(name, summary, move |_| Ok(make()))
    }

    /// A strategy that reads the options declared with [`StrategyEntry::option`].
    pub fn with_options<S: Strategy + Send + 'static>(
        name: impl Into<String>,
        summary: impl Into<String>,
        make: impl Fn(&OptionValues) -> Result<S, SpecError> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name: name.into(),
            summary: summary.into(),
            layouts: OnceLock::new(),
            is_incomplete: false,
            is_random: false,
            options: Vec::new(),
            factory: Arc::new(move |options| Ok(Box::new(make(options)?))),
        }
    }

    /// Declares an option.
    pub fn option(mut self, option: StrategyOption) -> Self {
        self.options.push(option);
        self
    }

    /// Words [`StrategyEntry::layouts`] yourself, for a strategy whose limits a few sample layouts do not show.
    pub fn for_layouts(mut self, layouts: impl Into<String>) -> Self {
        self.layouts = layouts.into().into();
        self
    }

    /// Says that the strategy may [give up](crate::Search::give_up), so it cannot be relied on to count or refute.
    pub fn incomplete(mut self) -> Self {
        self.is_incomplete = true;
        self
    }

    /// Says that the strategy's work depends on the [seed](crate::Search::seed).
    pub fn random(mut self) -> Self {
        self.is_random = true;
        self
    }

    /// Whether the strategy may give up.
    pub fn is_incomplete(&self) -> bool {
        self.is_incomplete
    }

    /// Whether the strategy's work depends on the seed.
    pub fn is_random(&self) -> bool {
        self.is_random
    }

    /// The name that selects the strategy.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What the strategy does, in a line.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// Which layouts the strategy takes, in words. They come from asking it, with its default options, about boxes,
    /// other houses and rules at seven sizes.
    pub fn layouts(&self) -> &str {
        self.layouts.get_or_init(|| {
            let strategy = self.with_defaults(None).and_then(|options| (self.factory)(&options));
            strategy.map_or("as its options say".into(), |strategy| reach::describe(Solver::new(strategy)))
        })
    }

    /// The declared options.
    pub fn options(&self) -> &[StrategyOption] {
        &self.options
    }

    /// Lays the `key=value` pairs of a spec over the defaults.
    pub(super) fn with_defaults(&self, pairs: Option<&str>) -> Result<OptionValues, SpecError> {
        let strategy = &self.name;
        let mut chosen: SmallVec<[Option<&str>; 4]> = SmallVec::from_elem(None, self.options.len());
        for pair in pairs.into_iter().flat_map(|pairs| pairs.split(',')) {
            let Some((key, value)) = pair.split_once('=').map(|(key, value)| (key.trim(), value.trim())) else {
                return Err(SpecError::new(format!(
                    "expected key=value for {strategy}, not '{}'",
                    pair.escape_debug()
                )));
            };
            let Some(index) = self.options.iter().position(|option| option.name == key) else {
                let known = self.options.iter().map(StrategyOption::name);
                return Err(unknown("option", key, &format!(" for {strategy}"), known));
            };
            let allowed = &self.options[index].values;
            if !allowed.is_empty() && !allowed.iter().any(|known| known == value) {
                let place = format!(" for option {key} of {strategy}");
                return Err(unknown("value", value, &place, allowed.iter().map(String::as_str)));
            }
            if chosen[index].replace(value).is_some() {
                return Err(SpecError::new(format!("option {key} of {strategy} is given twice")));
            }
        }
        let settings = self.options.iter().zip(chosen).map(|(option, value)| {
            let value = value.unwrap_or(&option.default).to_owned();
            Setting { name: option.name.clone(), is_shown: !option.is_late || value != option.default, value }
        });
        Ok(OptionValues { strategy: strategy.clone(), settings: settings.collect() })
    }

    /// Whether it takes seeds with these options.
    #[cfg(feature = "study")]
    pub(super) fn is_random_with(&self, values: &OptionValues) -> bool {
        let makes_random = |(option, setting): (&StrategyOption, &Setting)| option.random_value == Some(&setting.value);
        self.is_random || self.options.iter().zip(&values.settings).any(makes_random)
    }
}

impl fmt::Debug for StrategyEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("StrategyEntry")
            .field("name", &self.name)
            .field("options", &self.options)
            .finish_non_exhaustive()
    }
}

/// An option that a strategy declares.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct StrategyOption {
    name: String,
    default: String,
    help: String,
    values: Vec<String>,
    is_late: bool,
    /// The value that makes the strategy a random one.
    #[cfg_attr(not(feature = "study"), allow(dead_code))]
    random_value: Option<&'static str>,
}

impl StrategyOption {
    /// An option that takes whatever value the strategy can parse.
    pub fn new(name: impl Into<String>, default: impl Into<String>, help: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            default: default.into(),
            help: help.into(),
            values: Vec::new(),
            is_late: false,
            random_value: None,
        }
    }

    /// Marks an option that is younger than its strategy's first release. A full spec leaves it out at its default, so
    /// that the specs in stored studies, and the ids made from them, stay as they are.
    pub(crate) fn late(mut self) -> Self {
        self.is_late = true;
        self
    }

    pub(crate) fn random_if(mut self, value: &'static str) -> Self {
        self.random_value = Some(value);
        self
    }

    /// Allows these values only.
    pub fn values(mut self, values: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.values = values.into_iter().map(Into::into).collect();
        self
    }

    /// The key in `key=value`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The value when a spec gives none.
    pub fn default_value(&self) -> &str {
        &self.default
    }

    /// What the option does, in a line.
    pub fn help(&self) -> &str {
        &self.help
    }

    /// The values that are allowed, or nothing if the option is not limited to a list.
    pub fn allowed_values(&self) -> impl ExactSizeIterator<Item = &str> {
        self.values.iter().map(String::as_str)
    }
}

/// The value of every option of one strategy, from a spec or by default. It prints as a full spec.
#[derive(Clone, Debug)]
pub struct OptionValues {
    strategy: String,
    settings: SmallVec<[Setting; 4]>,
}

#[derive(Clone, Debug)]
struct Setting {
    name: String,
    value: String,
    is_shown: bool,
}

impl OptionValues {
    /// Parses an option's value.
    ///
    /// # Errors
    /// If the option was not declared, or its value does not parse.
    pub fn get<T: FromStr<Err: fmt::Display>>(&self, name: &str) -> Result<T, SpecError> {
        let strategy = &self.strategy;
        let Some(Setting { value, .. }) = self.settings.iter().find(|setting| setting.name == name) else {
            return Err(SpecError::new(format!("{strategy} reads an option {name} that it does not declare")));
        };
        value.parse().map_err(|error| {
            SpecError::new(format!("bad value '{}' for option {name} of {strategy}: {error}", value.escape_debug()))
        })
    }
}

impl fmt::Display for OptionValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.strategy)?;
        for (index, Setting { name, value, .. }) in self.settings.iter().filter(|setting| setting.is_shown).enumerate()
        {
            write!(f, "{}{name}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
