//! Rules in words, which are never obeyed. They may name a rule that a puzzle's data lacks.

use super::names::words;
use crate::RuleKind::{self, *};
use crate::{HouseKind, Layout};

const LINES: &[RuleKind] = &[
    Thermometer,
    SlowThermometer,
    Arrow,
    DoubleArrow,
    Palindrome,
    Between,
    Lockout,
    Renban,
    Whisper,
    RegionSum,
    Entropic,
    Modular,
    Nabner,
    Zipper,
    Table,
];
const SUMS: &[RuleKind] = &[Cage, Arrow, DoubleArrow, X, V, LittleKiller, Sandwich, XSum, RegionSum, Zipper, Table];

/// Words, and the rules that would explain them. A word may be two run together, and `*` is any ending.
const MENTIONS: &[(&[&str], &[RuleKind])] = &[
    (&["knight", "antiknight"], &[AntiKnight]),
    (&["king", "antiking"], &[AntiKing]),
    (&["disjoint*"], &[DisjointGroups]),
    (&["nonconsecutive"], &[NonConsecutive, Nabner]),
    (
        &["consecutive"],
        &[NonConsecutive, Nabner, Difference, Renban, Whisper, Entropic, Modular, Thermometer, SlowThermometer],
    ),
    (&["littlekiller*"], &[LittleKiller]),
    (&["cage", "killer", "killercage"], &[Cage, ExtraRegion, LittleKiller]),
    (&["thermo*", "slowthermo*"], &[Thermometer, SlowThermometer, LessThan]),
    (&["inequalit*", "futoshiki"], &[LessThan, Thermometer, Minimum, Maximum]),
    (&["arrow", "doublearrow"], &[Arrow, DoubleArrow, LittleKiller, Minimum, Maximum]),
    (&["whitedot"], &[Difference, NonConsecutive]),
    (&["blackdot", "ratio"], &[Ratio, NoOtherRatios]),
    (&["kropki", "dot"], &[Difference, Ratio, NonConsecutive, NoOtherRatios]),
    (&["xv"], &[X, V, NoOtherXv]),
    (&["odd", "parity"], &[Odd, Even, Zipper, Modular]),
    (&["sandwich*"], &[Sandwich, Between]),
    (&["xsum"], &[XSum, X]),
    (&["skyscraper"], &[Skyscraper]),
    (&["palindrom*"], &[Palindrome]),
    (&["betweenline"], &[Between]),
    (&["lockout*"], &[Lockout]),
    (&["quadruple"], &[Quadruple]),
    (&["clone*"], &[Clone]),
    (&["renban*"], &[Renban]),
    (&["whisper*"], &[Whisper]),
    (&["regionsum*"], &[RegionSum]),
    (&["entrop*"], &[Entropic]),
    (&["modular*"], &[Modular]),
    (&["nabner*"], &[Nabner]),
    (&["zipper*"], &[Zipper]),
    (&["index*"], &[RowIndexer, ColumnIndexer, BoxIndexer]),
    (&["line"], LINES),
    (&["sum", "total"], SUMS),
    (
        &["kenken", "product", "prime", "doubler", "snake", "yinyang", "cipher*", "magicsquare", "chaos*", "chao"],
        &[Table],
    ),
];

/// The same for words that an extra house would explain too.
const HOUSE_MENTIONS: (&[&str], &[RuleKind]) =
    (&["diagonal", "windoku", "extraregion"], &[LittleKiller, AntiKing, Cage, ExtraRegion]);

/// What it takes to describe a puzzle that has no further rule. Words of up to three letters need no mention.
const ORDINARY: &str = "also appear apply applie block bold box boxe cannot cell classic column contain digit each \
    empty every exactly fill from given good grid have include indicated into irregular jigsaw latin luck marked must \
    normal number once only outlined place puzzle region regular repeat repeating rule shape solve square standard \
    such sudoku that their there through twice unique usual value with within without";

/// Several times what published puzzles have. One text may stand for thousands of puzzles.
const LONGEST_TEXT: usize = 8000;

/// So many other words are more than a greeting.
const FEWEST_STRANGE_WORDS: usize = 3;

/// A warning, if `text` seems to state a rule that `layout` does not have.
pub(super) fn doubt(text: &str, layout: &Layout) -> Option<String> {
    let words = words(&String::from_iter(text.chars().take(LONGEST_TEXT)));
    let pairs = words.windows(2).map(|pair| pair.concat());
    let phrases = Vec::from_iter(words.iter().cloned().chain(pairs));
    let has_extra_house = [HouseKind::Diagonal, HouseKind::Window, HouseKind::Custom]
        .into_iter()
        .any(|kind| layout.houses_of_kind(kind).next().is_some());
    let is_unexplained =
        |(_, kinds): &&(_, &[RuleKind])| !layout.rules().iter().any(|rule| kinds.contains(&rule.kind()));
    let matches = |pattern: &str, phrase: &str| {
        pattern.strip_suffix('*').map_or(pattern == phrase, |start| phrase.starts_with(start))
    };
    let mentioned = (MENTIONS.iter().chain((!has_extra_house).then_some(&HOUSE_MENTIONS)).filter(is_unexplained))
        .find_map(|(patterns, _)| {
            phrases.iter().find(|phrase| patterns.iter().any(|pattern| matches(pattern, phrase)))
        });
    let strange = || {
        let is_strange = |word: &&String| word.len() > 3 && !ORDINARY.split(' ').any(|known| known == *word);
        let strange = Vec::from_iter(words.iter().filter(is_strange));
        (strange.len() >= FEWEST_STRANGE_WORDS && !layout.has_rules() && !has_extra_house).then(|| strange[0])
    };
    let word = crate::format::escape::quoted(mentioned.or_else(strange)?);
    Some(format!("the rules text has {word}, and may state a rule that the data lacks; only the data is obeyed"))
}
