//! The options that a user gives for `sbatch`.

use std::env;
use std::ffi::OsString;
use std::num::NonZeroUsize;

use crate::study::error::{Result, fail};

/// `sbatch` takes this for `--array`.
pub(super) const ARRAY_VARIABLE: &str = "SBATCH_ARRAY_INX";

/// The options with `--array` taken out: the shards need their own indices, and the merge must be one job.
pub(crate) struct SbatchOptions {
    pub(super) others: Vec<OsString>,
    /// How many shards may run at once: the `N` of `--array=…%N`.
    pub(super) throttle: Option<NonZeroUsize>,
    indices: String,
    /// Whether the user says where the logs go.
    pub has_output: bool,
}

impl SbatchOptions {
    pub(crate) fn parse(words: &[OsString]) -> Result<Self> {
        let (mut others, mut array, mut words) = (Vec::new(), env::var(ARRAY_VARIABLE).ok(), words.iter());
        while let Some(word) = words.next() {
            match word.to_str().and_then(array_option) {
                None => others.extend(without_quiet(word)),
                Some(Some(value)) => array = Some(value.into()),
                Some(None) => match words.next() {
                    Some(value) => array = Some(value.to_string_lossy().into()),
                    None => fail!(Settings, "--array needs a value, such as --array=%4 to run four shards at a time"),
                },
            }
        }
        let array = array.unwrap_or_default();
        let (indices, throttle) = match array.split_once('%').map(|(indices, most)| (indices, most.parse::<usize>())) {
            None => (array.as_str(), None),
            // To Slurm, 0 is no limit.
            Some((indices, Ok(most))) => (indices, NonZeroUsize::new(most)),
            Some((_, Err(_))) => {
                fail!(Settings, "--array={array}: expected the number of shards to run at a time after the %")
            }
        };
        let is_output =
            |word: &OsString| word.to_str().is_some_and(|word| word.starts_with("-o") || spells(word, "--output"));
        let has_output = others.iter().any(is_output) || env::var_os("SBATCH_OUTPUT").is_some();
        Ok(Self { others, throttle, indices: indices.into(), has_output })
    }

    /// A warning, if the user asked for other indices than those of the shards.
    pub(crate) fn doubt(&self, shards: usize) -> Option<String> {
        let (indices, own) = (&self.indices, format!("1-{shards}"));
        (!indices.is_empty() && *indices != own)
            .then(|| format!("the array's indices are {own}, one for each shard, and not {indices}"))
    }
}

/// If `word` is `--array` in any spelling: its value, unless that is the next word.
fn array_option(word: &str) -> Option<Option<&str>> {
    if let Some(value) = word.strip_prefix("-a") {
        return Some((!value.is_empty()).then_some(value));
    }
    spells(word, "--array").then(|| word.split_once('=').map(|(_, value)| value))
}

/// Whether `word` is a long option, which may be cut short as long as no other begins the same.
fn spells(word: &str, option: &str) -> bool {
    let name = word.split('=').next().unwrap_or(word);
    name.len() >= "--ar".len() && option.starts_with(name)
}

/// A word less any `--quiet`, under which `sbatch` would keep the job's id to itself.
fn without_quiet(word: &OsString) -> Option<OsString> {
    /// The short options that take no value, and so may stand before another in one word.
    const SWITCHES: [char; 7] = ['H', 'O', 'Q', 's', 'v', 'W', '-'];
    let Some(text) = word.to_str().filter(|text| text.starts_with('-')) else { return Some(word.clone()) };
    if text.starts_with("--") {
        return (!spells(text, "--quiet")).then(|| word.clone());
    }
    let (switches, rest) = text.split_at(text.find(|c| !SWITCHES.contains(&c)).unwrap_or(text.len()));
    Some(switches.replace('Q', "") + rest).filter(|word| word != "-").map(OsString::from)
}
