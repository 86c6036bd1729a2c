//! A regular expression over digits, as a deterministic automaton.

use regex_automata::dfa::{Automaton, StartKind, dense};
use regex_automata::util::primitives::StateID;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};

/// Far more than any line of a puzzle takes, and soon reached by a pattern that explodes.
const MOST_BYTES: usize = 1 << 20;

/// The digits are `1` to `9` and then `a` to `z`.
pub(super) struct Pattern {
    dfa: dense::DFA<Vec<u32>>,
    pub start: StateID,
}

impl Pattern {
    /// The error completes a sentence that starts with the rule.
    pub fn new(text: &str, side: usize) -> Result<Self, String> {
        let mut is_count = false;
        for symbol in text.chars() {
            is_count = symbol == '{' || is_count && symbol != '}';
            let is_digit = symbol.to_digit(36).is_some_and(|value| is_count || (1..=side as u32).contains(&value));
            if !is_digit && !".|()[]{}*+?^$-,".contains(symbol) {
                return Err(format!(
                    "has {symbol:?} in its pattern, which is no digit from 1 to {side} and no operator"
                ));
            }
        }
        let config = dense::Config::new().match_kind(MatchKind::All).start_kind(StartKind::Anchored);
        let config = config.dfa_size_limit(Some(MOST_BYTES)).determinize_size_limit(Some(MOST_BYTES));
        let nfa = regex_automata::nfa::thompson::Config::new().utf8(false).nfa_size_limit(Some(MOST_BYTES));
        let syntax = syntax::Config::new().unicode(false).utf8(false);
        syntax::parse_with(text, &syntax).map_err(|error| {
            let error = error.to_string();
            format!("has a faulty pattern: {}", error.rsplit("error: ").next().unwrap_or_default())
        })?;
        let too_large = || "has a pattern that needs too many states".to_owned();
        let dfa = dense::Builder::new()
            .configure(config)
            .syntax(syntax)
            .thompson(nfa)
            .build(text)
            .map_err(|_| too_large())?;
        let start = dfa.start_state(&start::Config::new().anchored(Anchored::Yes)).map_err(|_| too_large())?;
        Ok(Self { dfa, start })
    }

    /// Past 35, a digit has no symbol, and only `.` or a negated class takes it.
    pub fn step(&self, state: StateID, value: u32) -> Option<StateID> {
        let symbol = char::from_digit(value, 36).map_or(b'~', |symbol| symbol as u8);
        Some(self.dfa.next_state(state, symbol)).filter(|&next| !self.dfa.is_dead_state(next))
    }

    pub fn accepts(&self, state: StateID) -> bool {
        self.dfa.is_match_state(self.dfa.next_eoi_state(state))
    }
}
