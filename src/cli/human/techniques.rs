//! The options that choose techniques.

use crate::Limits;
use crate::human::{Rater, Technique};

#[derive(Clone, Debug)]
struct Selection(Vec<Technique>);

fn parse_choice(name: &str) -> Result<Selection, String> {
    Technique::named(name).map(Selection).map_err(|error| format!("{error}. {}", names()))
}

fn names() -> String {
    let techniques: Vec<&str> = Technique::all().map(Technique::name).collect();
    let families = Vec::from_iter(Technique::families()).join(", ");
    format!("The techniques, in the order tried: {}. Their families: {families}", techniques.join(", "))
}

#[derive(Debug, clap::Args)]
pub(super) struct TechniqueArgs {
    /// Use only these techniques or families, such as singles,pointing,x-wing; --help lists them
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = parse_choice)]
    #[arg(long_help = format!("Use only these, such as singles,pointing,x-wing. {}", names()))]
    techniques: Vec<Selection>,
    /// Leave out these techniques or families, such as uniqueness, or nested for speed
    #[arg(long, value_name = "NAMES", value_delimiter = ',', value_parser = parse_choice)]
    without: Vec<Selection>,
}

impl TechniqueArgs {
    fn allows(&self, technique: Technique) -> bool {
        let is_among = |choices: &[Selection]| choices.iter().any(|choice| choice.0.contains(&technique));
        (self.techniques.is_empty() || is_among(&self.techniques)) && !is_among(&self.without)
    }

    pub(super) fn rater(&self, limits: Limits) -> Rater {
        Rater::new().with_techniques(Technique::all().filter(|&technique| self.allows(technique))).with_limits(limits)
    }
}
