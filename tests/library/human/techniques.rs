//! For each technique, a position where it fires, which is its example in the manual, and one where it must not.

use ninefold::human::{Rater, Step, Technique};
use ninefold::{Board, Layout};

use super::notation::{position, results};

/// Each is the manual's example with one candidate too many, or one cell out of place.
const NEAR_MISSES: &[(&str, &str)] = &[
    ("full-house", "row 1 = 1234567.."),
    ("hidden-single", "5 in box 1: r2c2 r3c3"),
    ("direct-pointing", "5 in box 1: r1c1 r1c2; 5 in box 2: r1c4 r2c5 r3c6"),
    ("direct-claiming", "5 in row 1: r1c1 r1c2; 5 in row 2: r2c3 r2c4 r2c7"),
    ("direct-hidden-pair", "12 in row 1: r1c1 r1c5; 3 in row 1: r1c1 r1c8 r1c9"),
    ("naked-single", "row 1 = .1234....; column 1 = .....567."),
    ("direct-hidden-triple", "123 in row 1: r1c1 r1c4 r1c7; 4 in row 1: r1c1 r1c8 r1c9"),
    ("pointing", "5 in box 1: r1c1 r2c2"),
    ("claiming", "5 in row 1: r1c1 r1c4"),
    ("naked-pair", "r1c1 r2c5 {12}"),
    ("x-wing", "5 in row 1: r1c1 r1c5; 5 in row 5: r5c1 r5c6"),
    ("hidden-pair", "1 in row 1: r1c1 r1c5; 2 in row 1: r1c1 r1c5 r1c6"),
    ("naked-triple", "r1c1 {12}; r1c4 {23}; r1c7 {14}"),
    ("swordfish", "5 in row 1: r1c1 r1c4; 5 in row 4: r4c4 r4c7; 5 in row 7: r7c1 r7c8"),
    ("hidden-triple", "123 in row 1: r1c1 r1c4 r1c7 r1c8"),
    ("xy-wing", "r1c1 {12}; r1c5 {13}; r5c2 {23}"),
    ("xyz-wing", "r1c1 {123}; r1c5 {13}; r5c1 {23}"),
    // Over four boxes, the digits cannot be swapped.
    ("unique-rectangle", "r1c1 r1c4 r4c1 {12}"),
    ("unique-loop", "r1c1 r1c4 r4c4 r4c7 r7c7 {12}"),
    ("naked-quad", "r1c1 r1c3 r1c5 r1c7 {12345}"),
    ("jellyfish", "5 in row 1: r1c1 r1c4; 5 in row 3: r3c4 r3c7; 5 in row 5: r5c7 r5c2; 5 in row 7: r7c2 r7c3"),
    ("hidden-quad", "1234 in row 1: r1c1 r1c3 r1c5 r1c7 r1c9"),
    ("bug", "751684293469..25783285..164983256741214...956675.4.832.47..36255367..4.9.924653.7"),
    ("aligned-pair", "r1c1 {12}; r1c2 {345}; r1c5 {13}; r2c3 {14}"),
    ("x-cycle", "5 in row 1: r1c1 r1c5; 5 in column 4: r2c4 r7c4; 5 in box 7: r7c2 r8c1 r9c3"),
    ("y-cycle", "r1c1 {12}; r1c5 {23}; r5c5 {34}; r5c1 {45}"),
    ("x-chain", "5 in row 1: r1c1 r1c4; 5 in row 5: r5c2 r5c5"),
    ("forcing-chain", "r1c1 {12}; r1c5 {23}; r5c5 {34}; r5c9 {145}"),
    ("mixed-cycle", "r1c1 {12}; r1c5 {23}; r5c1 {13}; 3 in row 6: r6c2 r6c5 r6c9"),
    ("aligned-triple", "r1c1 {12}; r1c2 {34}; r1c3 {567}; r1c7 {135}; r1c8 {136}; r2c1 {14}"),
    ("nishio", "5 in row 1: r1c1 r1c4 r1c7; 5 in row 5: r5c1 r5c4"),
    ("multiple-chain", "r1c1 {1236}; r1c4 {14}; r1c5 {24}; r5c1 {35}; r5c6 {45}"),
    ("dynamic-chain", "r1c5 {12}; r5c1 {13}; r5c5 {2345}; r5c9 {34}"),
    ("dynamic-chain-plus", "r1c4 r1c5 r1c7 {1234}"),
];

fn instances(technique: Technique, board: &Board) -> Vec<Step> {
    Rater::new().instances(board, technique).unwrap()
}

/// The cells of the manual's row for a technique.
fn manual(technique: Technique) -> Vec<&'static str> {
    let mut lines = include_str!("../../../docs/techniques.md").lines();
    let row =
        lines.find(|line| line.starts_with(&format!("| `{technique}` |"))).unwrap_or_else(|| panic!("{technique}"));
    row.split('|').skip(1).map(|cell| cell.trim().trim_matches('`')).collect()
}

#[test]
fn the_manual_lists_each_technique_in_order_with_its_rating() {
    let page = include_str!("../../../docs/techniques.md");
    assert!(Technique::all().map(|technique| page.find(&format!("| `{technique}` |")).unwrap()).is_sorted());
    for technique in Technique::all() {
        assert!(manual(technique)[1].starts_with(&technique.lowest_rating().to_string()), "{technique}");
        assert_eq!(technique.name().parse(), Ok(technique));
    }
}

#[test]
fn each_technique_fires_on_its_example() {
    let misses = Technique::all().filter(|technique| !technique.is_nested()).filter(|&technique| {
        let row = manual(technique);
        !instances(technique, &position(row[3])).iter().flat_map(results).any(|result| result == row[4])
    });
    assert_eq!(misses.collect::<Vec<_>>(), []);
}

#[test]
fn no_technique_fires_on_its_near_miss() {
    for technique in Technique::all().filter(|technique| !technique.is_nested()) {
        let (_, text) =
            NEAR_MISSES.iter().find(|(name, _)| *name == technique.name()).unwrap_or_else(|| panic!("{technique}"));
        let steps = instances(technique, &position(text));
        assert!(steps.is_empty(), "{technique}: {}", steps[0]);
    }
}

/// The last piece of code in the manual's row of examples for a nested technique.
fn nested_example(technique: Technique) -> Board {
    let mut rows = include_str!("../../../docs/techniques.md").lines().rev();
    let row = rows.find(|row| row.starts_with("| `") && row.contains(&format!("`{technique}`"))).unwrap();
    position(row.rsplit('`').nth(1).unwrap())
}

#[test]
fn each_nested_technique_fires_where_the_one_before_it_does_not() {
    let escargot = super::explain_soundly(&mut Rater::new(), &nested_example(Technique::NestedChain));
    assert_eq!(escargot.rated().hardest(), Some(Technique::NestedChain));
    assert!(escargot.steps().iter().any(|step| step.to_string().contains("(by forcing-chain)")));

    let first = Rater::new().hint(&nested_example(Technique::NestedMultipleChain)).unwrap().unwrap();
    assert_eq!((first.technique(), first.rating().tenths()), (Technique::NestedMultipleChain, 110));

    let diagonals = nested_example(Technique::NestedDynamicChain);
    let places_the_four = |steps: &[Step]| steps.iter().flat_map(results).any(|result| result == "r1c1=4");
    assert!(!places_the_four(&instances(Technique::NestedMultipleChain, &diagonals)));
    assert!(places_the_four(&instances(Technique::NestedDynamicChain, &diagonals)));
    let doubly = instances(Technique::DoublyNestedChain, &diagonals);
    assert!(places_the_four(&doubly) && doubly.iter().any(|step| step.to_string().contains("(by nested-chain)")));
}

#[test]
fn no_chain_fires_where_every_candidate_is_in_a_solution() {
    let two_solutions = crate::support::board("123434122.4.4.2.");
    assert_eq!(ninefold::Solver::default().count(&two_solutions, 3).unwrap().found(), 2);
    for technique in Technique::all().filter(|technique| technique.lowest_rating().tenths() >= 65) {
        assert_eq!(instances(technique, &two_solutions), [], "{technique}");
    }
}

#[test]
fn each_type_of_unique_rectangle_fires() {
    let floor = "r1c1 r1c2 {12}";
    for (roof, rating, result) in [
        ("r4c1 r4c2 {123}", "4.5", "r4c9≠3"),
        ("r4c1 {123}; r4c2 {124}; r4c5 {34}", "4.6", "r4c9≠4"),
        ("r4c1 {123}; r4c2 {124}; r4c5 r4c6 {345}", "4.7", "r4c9≠5"),
        ("r4c1 {123}; r4c2 {124}; 12 in row 4: r4c1 r4c2 r4c7", "4.5", "r4c7≠9"),
        ("1 in row 4: r4c1 r4c2", "4.5", "r4c1≠2"),
    ] {
        let steps = instances(Technique::UniqueRectangle, &position(&format!("{floor}; {roof}")));
        let is_wanted = |step: &Step| step.rating().to_string() == rating && results(step).contains(&result.to_owned());
        assert!(steps.iter().any(is_wanted), "{roof}: {steps:?}");
    }
}

#[test]
fn a_uniqueness_pattern_must_respect_extra_houses() {
    let classic = position("r1c1 r1c2 r4c1 {12}");
    let marks: Vec<_> = classic.layout().cells().iter().map(|&cell| classic.candidates(cell)).collect();
    let diagonal = Board::from_candidates(&"3x3+x".parse::<Layout>().unwrap(), &marks).unwrap();
    assert_eq!(instances(Technique::UniqueRectangle, &classic).len(), 1);
    assert_eq!(instances(Technique::UniqueRectangle, &diagonal), []);
}

#[test]
fn a_step_says_what_it_rests_on() {
    let step = &instances(Technique::XWing, &position("5 in row 1: r1c1 r1c5; 5 in row 5: r5c1 r5c5"))[0];
    assert_eq!(format!("{:?}", step.cells()), "[r1c1, r1c5, r5c1, r5c5]");
    assert_eq!(format!("{:?}", step.digits()), "{5}");
    let mut houses: Vec<String> = step.houses().map(|house| house.to_string()).collect();
    houses.sort();
    assert_eq!(houses, ["column 1", "column 5", "row 1", "row 5"]);
    assert_eq!((step.placement(), step.removals().len(), step.chains().len()), (None, 14, 0));

    let steps = instances(Technique::XyWing, &position("r1c1 {12}; r1c5 {13}; r5c1 {23}"));
    assert_eq!(steps[0].to_string(), "Whether r1c1 is 1 or 2, one of r1c5 and r5c1 is 3. So r5c5 cannot be 3.");
}

#[test]
fn names_are_forgiving_and_a_wrong_one_gets_a_suggestion() {
    assert_eq!("Naked Triplet".parse(), Ok(Technique::NakedTriple));
    assert!("swordfsh".parse::<Technique>().unwrap_err().to_string().contains("'swordfish'"));
}
