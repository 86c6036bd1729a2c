//! Other people's ratings and test cases, from the folder that `NINEFOLD_SHARED` names.

use std::collections::BTreeSet;

use ninefold::human::Technique::{self, *};
use ninefold::human::{Rater, Rating};
use ninefold::{Board, Digit, Layout};

use super::explain_soundly;
use super::notation::results;
use crate::support::{board, shared};

fn text_of(name: &str) -> String {
    String::from_utf8_lossy(&std::fs::read(shared(name)).unwrap()).into_owned()
}

/// Explains each puzzle rated from `least` to `most` tenths, and gives the percentages that agree, and nearly agree.
fn agreement(least: u8, most: u8, rater: &mut Rater) -> (f64, f64) {
    let mut gaps = Vec::new();
    for line in text_of("ratings/se.tsv").lines().skip(1) {
        let fields: Vec<&str> = line.split('\t').collect();
        let published = fields[1].parse::<Rating>().unwrap().tenths();
        if (least..=most).contains(&published) {
            let score = explain_soundly(rater, &board(fields[0])).rated().score();
            gaps.push(score.is_exact().then(|| score.rating().tenths().abs_diff(published)));
        }
    }
    let within = |most| 100.0 * gaps.iter().flatten().filter(|&&gap| gap <= most).count() as f64 / gaps.len() as f64;
    println!("{least} to {most}: {} puzzles, {:.1}% exactly, {:.1}% within 0.1", gaps.len(), within(0), within(1));
    (within(0), within(1))
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_published_ratings_are_met_with_sound_steps() {
    let rater = &mut Rater::new();
    assert!(agreement(0, 62, rater).0 >= 99.0);
    assert!(agreement(65, 75, rater).0 >= 95.0);
    assert!(agreement(76, 90, rater).0 >= 90.0);
    assert!(agreement(91, 99, rater).1 >= 85.0);
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_hardest_get_a_true_bound_without_nested_chains() {
    let mut rater = Rater::new().with_techniques(Technique::all().filter(|technique| !technique.is_nested()));
    let table = text_of("ratings/se.tsv");
    let rows = table.lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>());
    for fields in rows.filter(|fields| fields[1].parse::<Rating>().unwrap().tenths() >= 100) {
        let score = explain_soundly(&mut rater, &board(fields[0])).rated().score();
        assert!(score.is_exact() || score.rating() <= fields[1].parse().unwrap(), "{fields:?}: {score}");
    }
}

#[test]
#[ignore = "needs NINEFOLD_SHARED, and takes minutes even with --release"]
fn minutes_long_the_hardest_are_rated_with_nested_chains() {
    assert!(agreement(100, u8::MAX, &mut Rater::new()).1 >= 85.0);
}

/// Our technique for HoDoKu's code, and whether its result may take several of our steps.
fn counterpart(code: &str) -> Option<(Technique, bool)> {
    Some(match &code[..4] {
        "0000" => (FullHouse, false),
        "0002" => (HiddenSingle, false),
        "0003" => (NakedSingle, false),
        "0100" => (Pointing, false),
        "0101" => (Claiming, false),
        // It lists what a naked set removes from both its houses.
        "0110" | "0200" => (NakedPair, true),
        "0111" | "0201" => (NakedTriple, true),
        "0202" => (NakedQuad, false),
        "0210" => (HiddenPair, false),
        "0211" => (HiddenTriple, false),
        "0212" => (HiddenQuad, false),
        "0300" => (XWing, false),
        "0301" => (Swordfish, false),
        "0302" => (Jellyfish, false),
        // In variant 2 a corner lacks one of the two digits. The scale has no such rectangle, and on a pencilmark
        // puzzle it would be unsound.
        "0600" | "0601" | "0602" | "0603" | "0604" if code.ends_with("-2") => return None,
        "0600" | "0601" | "0603" | "0604" => (UniqueRectangle, false),
        "0602" => (UniqueRectangle, true),
        "0610" => (Bug, false),
        "0800" => (XyWing, false),
        "0801" => (XyzWing, false),
        // A chain of ours removes one candidate.
        "0400" | "0401" | "0403" | "0404" | "0701" => (XChain, true),
        "0702" | "0703" | "0706" | "0707" | "0708" => (ForcingChain, true),
        _ => return None,
    })
}

#[test]
#[ignore = "needs NINEFOLD_SHARED"]
fn the_cases_of_hodoku_are_found() {
    let (layout, mut rater, mut count, mut missed) = (Layout::classic(), Rater::new(), 0, Vec::new());
    for line in text_of("ratings/hodoku-cases.txt").lines().filter(|line| line.starts_with(':')) {
        let fields: Vec<&str> = line.split(':').collect();
        let Some((technique, in_several_steps)) = counterpart(fields[1]) else { continue };
        let givens = board(&fields[3].replace('+', ""));
        let mut marks: Vec<_> = layout.cells().iter().map(|&cell| givens.candidates(cell)).collect();
        for [digit, row, column] in fields[4].split_whitespace().map(triple) {
            marks[usize::from(row - 1) * 9 + usize::from(column - 1)].remove(Digit::new(digit).unwrap());
        }
        let position = Board::from_candidates(&layout, &marks).unwrap();
        let spell = |field: &str, sign| {
            let spell = |[digit, row, column]: [u8; 3]| format!("r{row}c{column}{sign}{digit}");
            field.split_whitespace().map(triple).map(spell).collect::<BTreeSet<_>>()
        };
        let wanted = &spell(fields[5], '≠') | &spell(fields[6], '=');
        let steps = rater.instances(&position, technique).unwrap().into_iter();
        let found: Vec<BTreeSet<String>> = steps.map(|step| results(&step).into_iter().collect()).collect();
        let is_met = match in_several_steps {
            _ if fields[1].ends_with("-x") => found.is_empty(),
            true => wanted.iter().all(|result| found.iter().any(|step| step.contains(result))),
            false => found.contains(&wanted),
        };
        count += 1;
        missed.extend((!is_met).then_some(line.to_owned()));
    }
    println!("{count} cases");
    assert!(count > 600 && missed.is_empty(), "{} of {count} missed:\n{}", missed.len(), missed.join("\n"));
}

fn triple(text: &str) -> [u8; 3] {
    <[u8; 3]>::try_from(text.as_bytes()).unwrap().map(|symbol| symbol - b'0')
}
