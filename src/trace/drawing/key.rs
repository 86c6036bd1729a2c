//! The key: an example of each picture, and what it means.

use super::canvas::{CELL, Canvas, Layer};
use super::rules;
use crate::RuleKind::*;
use crate::{Rule, RuleKind};

pub(crate) struct Entry {
    pub name: String,
    pub meaning: String,
    /// Markup for an `svg` element. It is empty for a rule of the whole board, and for one rule's own details.
    pub sample: String,
    pub is_global: bool,
}

/// A sample is the second row of a board that is three cells wide.
fn sample(name: &'static str, meaning: String, draw: impl FnOnce(&mut Canvas<'_>)) -> Entry {
    let symbols = ["1", "2"].map(String::from);
    let mut canvas = Canvas::new(3, &symbols);
    draw(&mut canvas);
    let sample = match canvas.markup() {
        [under, over] if under.is_empty() && over.is_empty() => String::new(),
        [under, over] => {
            let left = -canvas.margins[0];
            let top = if name == Quadruple.name() { CELL / 2.0 } else { CELL };
            let cells = r#"<path class="cells" d="M0 0v80m40 0V0m40 0v80m40 0V0M0 40h120M0 80h120"/>"#;
            format!(
                r#"<svg viewBox="{} {} 124 44" aria-hidden="true">{under}{cells}{over}</svg>"#,
                left - 2.0,
                top - 2.0
            )
        }
    };
    Entry { name: name.to_owned(), meaning, is_global: sample.is_empty(), sample }
}

pub(super) fn diagonal() -> Entry {
    let line = |canvas: &mut Canvas<'_>| canvas.line(Layer::Thread, "thread", [(CELL, CELL), (2.0 * CELL, 2.0 * CELL)]);
    sample("diagonal", "It holds each digit once.".into(), |canvas| canvas.figure("diagonal", "", line))
}

pub(super) fn extra_house() -> Entry {
    let area = |canvas: &mut Canvas<'_>| canvas.area(&[(1, 0), (1, 1), (1, 2)]);
    sample("house", "A window or extra house holds each digit once.".into(), |canvas| canvas.figure("house", "", area))
}

pub(super) fn of_rule(kind: RuleKind, side: usize) -> Entry {
    let example = match kind {
        Cage | Sandwich | XSum | Sum | SumLine | Lunchbox => ":r2c1-r2c3=12",
        Skyscraper | NumberedRoom => ":r2c1-r2c3=2",
        LookAndSay => ":r2c1-r2c3=1,2",
        Digit => ":r2c2=1,2",
        Regex => ":r2c1-r2c3=/1/",
        Either => ":(region:r2c1-r2c3)",
        LittleKiller => ":r3c1,r4c2=12",
        Arrow => ":r2c1/r2c2,r2c3",
        Clone => ":r2c1/r2c3",
        Difference | Ratio | X | V | LessThan => ":r2c1,r2c2",
        Odd | Even | Minimum | Maximum | RowIndexer | ColumnIndexer | BoxIndexer | CountingCircles => ":r2c2",
        Quadruple => ":r1c1,r1c2,r2c1,r2c2=1,2",
        _ => ":r2c1-r2c3",
    };
    let rule: Rule = format!("{kind}{example}").parse().expect("a test draws every example");
    sample(kind.name(), meaning(kind, side), |canvas| {
        let all = [rule];
        rules::draw(canvas, &all[0], &all);
    })
}

/// What a rule says that its picture has no room for.
pub(super) fn of_own(rule: &Rule, all: &[Rule]) -> Option<Entry> {
    /// A table's text may run to megabytes.
    const LONGEST: usize = 600;
    let name = rules::name(rule, all).filter(|_| !matches!(rule.kind(), Clone | CountingCircles));
    let name = name.or_else(|| (rule.kind().is_global() && rule.number().is_some()).then(|| "listed".to_owned()))?;
    let text = rule.to_string();
    let mut meaning = match rule.kind() {
        Either => Vec::from_iter(
            rule.alternatives().iter().map(|all| Vec::from_iter(all.iter().map(Rule::to_string)).join(" and ")),
        )
        .join(", or "),
        Table | AllPairs => text,
        kind if kind.is_global() => text,
        _ => text.split_once('=').map_or("", |(_, stated)| stated).to_owned(),
    };
    if meaning.len() > LONGEST {
        meaning.replace_range(LONGEST.., "…");
    }
    Some(Entry { name, meaning, sample: String::new(), is_global: false })
}

fn meaning(kind: RuleKind, side: usize) -> String {
    let words = match kind {
        Cage => "No digit repeats, and they add up to the number in the corner.",
        ExtraRegion => "No digit repeats.",
        Thermometer => "The digits rise from the bulb.",
        SlowThermometer => "The digits never fall from the bulb.",
        Arrow => "The shaft adds up to the number in the circle or pill.",
        DoubleArrow => "The line adds up to the sum of its two circles.",
        Difference => "The two cells differ by 1, or by the number in the dot.",
        Ratio => "One cell is the other times 2, or times the number in the dot.",
        X => "The two cells add up to 10.",
        V => "The two cells add up to 5.",
        LessThan => "The sign points at the smaller digit.",
        Odd => "The digit is odd.",
        Even => "The digit is even.",
        Minimum => "The digit is smaller than its neighbour across each sign.",
        Maximum => "The digit is larger than its neighbour across each sign.",
        LittleKiller => "The diagonal adds up to the number. Digits may repeat.",
        Sandwich => return format!("The digits between 1 and {side} add up to the number."),
        XSum => "If the nearest digit is X, the nearest X digits add up to the number.",
        Skyscraper => "The number counts the digits that are larger than all before them.",
        Palindrome => "The line reads the same from both ends.",
        Between => "The digits on the line lie strictly between those in its circles.",
        Lockout => {
            return format!("The diamonds differ by {} or more, and the line stays outside their range.", side / 2);
        }
        Quadruple => "The cells around the circle hold its digits.",
        Clone => "The two shapes with one name hold the same digits.",
        Renban => "The digits are a run, in any order.",
        Whisper => return format!("Neighbours differ by {} or more, or as the line says.", side.div_ceil(2)),
        RegionSum => "The line's pieces in each box or region have one sum.",
        Entropic => "Any three cells in a row have a low, a middling and a high digit.",
        Modular => "Any three cells in a row differ modulo 3.",
        Nabner => "Any two cells on the line differ by 2 or more.",
        Zipper => "Cells equally far from the ends have one sum, which is the middle digit if there is one.",
        RowIndexer => "The digit is the row in which this column holds the number of this row.",
        ColumnIndexer => "The digit is the column in which this row holds the number of this column.",
        BoxIndexer => "The digit is the place in which this box holds the number of this place.",
        Table => "The digits are one of the rows listed under its name.",
        NumberedRoom => "If the nearest digit is X, the digit at place X is the number.",
        SumLine => "The line can be cut into pieces that each add up to its number.",
        Lunchbox => "No digit repeats, and those between the smallest and the largest add up to the number.",
        CountingCircles => "A circle's digit says how many of the circles hold it.",
        LookAndSay => "The cells hold each digit just as often as the corner says.",
        Sequence => "The digits go up or down in equal steps, or stay the same.",
        Parity => "Odd and even digits alternate.",
        GroupLine => "As many cells in a row as it has groups hold a digit from each.",
        Digit => "The cell holds one of the digits in its corner.",
        Sum => "The cells, each times any weight in it, add up to the number. Digits may repeat.",
        Neighbours => "From the dot on, the first digit of each list may be followed by the others.",
        AllPairs => "In the order listed, the first digit of each list may be followed, anywhere later, by the others.",
        Regex => "From the dot on, the digits match the regular expression.",
        Machine => {
            "From the dot on, the digits lead from state 0 to a last state. Each list is two states and the digits between them."
        }
        Either => "At least one of its alternatives holds.",
        GlobalEntropy => "Each 2x2 square has a low, a middling and a high digit.",
        GlobalMod => "Each 2x2 square has a digit of each remainder modulo 3.",
        GlobalGroups => "Each 2x2 square has a digit from each of the groups listed.",
        AntiKnight => "Cells a knight's move apart differ.",
        AntiKing => "Cells a king's move apart differ.",
        DisjointGroups => "Cells at the same place in their boxes or regions differ.",
        NonConsecutive => {
            "Neighbours with no dot between them do not differ by 1, or by the numbers if any are listed."
        }
        NoOtherRatios => {
            "Neighbours with no dot between them are in no black dot's ratio, or else not in 2, unless ratios are listed."
        }
        NoOtherXv => "Neighbours with no X or V between them add up to neither 5 nor 10, unless sums are listed.",
    };
    words.to_owned()
}
