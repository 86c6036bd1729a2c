//! Small programs against the public API.

use std::error::Error;

use ninefold::dataset::{Answer, Classes, Grader, Mark, Tally};
use ninefold::strategies::{
    Anneal, Ants, Consistency, Csp, Genetic, MinConflicts, Sat, SatEncoding, SimdRules, ValueChoice, VariableChoice,
};
use ninefold::{Board, Constraint, Count, Layout, Limits, Rng, Rule, Solver, Strategy};

type Outcome = Result<(), Box<dyn Error>>;

const UNIQUE: &str = ".4.3.....3..2...";
const SOLUTION: &str = "1423324143122134";
const LINE: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 2)];
const ROW: [(usize, usize); 4] = [(1, 3), (1, 2), (1, 1), (1, 0)];

/// Each rule's function, its text, and how many of the 288 grids of four obey it.
#[test]
fn every_new_rule_is_spelt_and_means_as_it_did() -> Outcome {
    let layout = Layout::boxed(2, 2)?;
    let rules = [
        Rule::global_groups([[1, 3], [2, 4]]),
        Rule::numbered_room(ROW, 2),
        Rule::sum_line(LINE, 4),
        Rule::lunchbox(ROW, 2),
        Rule::counting_circles(LINE),
        Rule::look_and_say(LINE, [(2, 1), (0, 4)]),
        Rule::sequence(LINE),
        Rule::parity(LINE),
        Rule::group_line(LINE, [[1, 2], [3, 4]]),
        Rule::digit(LINE, [1, 2, 4]),
        Rule::sum(LINE, 6),
        Rule::weighted_sum([((0, 0), 2), ((2, 2), -1)], 1),
        Rule::neighbours(LINE, &layout, |a, b| a <= b),
        Rule::all_pairs(LINE, &layout, |a, b| a != b),
        Rule::regex(LINE, "[12]+4"),
        Rule::machine(
            LINE,
            &layout,
            1,
            |&product: &u32, digit| Some(product * u32::from(digit)),
            |&product| product == 4,
        )?,
        Rule::either([vec![Rule::renban(LINE)], vec![Rule::sum(LINE, 4), Rule::odd([(0, 0)])]]),
    ];
    let mut lines = String::new();
    for rule in rules {
        assert_eq!(rule.to_string().parse::<Rule>()?, rule);
        let board = Board::empty(&layout.with_rules([rule.clone()])?);
        lines += &format!("{rule} {}\n", Solver::default().count(&board, u64::MAX)?.found());
    }
    assert_eq!(lines, include_str!("rules.txt"), "\n{lines}");
    // No grid of four obeys these.
    for (rule, text, count) in
        [(Rule::global_entropy(), "global-entropy", 2460), (Rule::global_mod(), "global-mod", 3210)]
    {
        assert_eq!(rule.to_string(), text);
        let board = Board::empty(&format!("2x3+{text}+thermo:r1c1-r1c3").parse()?);
        assert_eq!(Solver::default().count(&board, u64::MAX)?, Count::Exact(count));
    }
    Ok(())
}

#[test]
fn strategies_by_type() -> Outcome {
    let strategies: [Box<dyn Strategy + Send>; 7] = [
        Box::new(Csp::new().infer(Consistency::ForwardChecking).select(VariableChoice::Mrv).order(ValueChoice::Lcv)),
        Box::new(Sat::new().encoding(SatEncoding::Extended)),
        Box::new(SimdRules::new()),
        Box::new(Anneal::new().cooling(0.9).patience(5).starts(50)),
        Box::new(MinConflicts::new().noise(0.2).steps(1000).starts(50)),
        Box::new(
            Genetic::new().population(50).tournament(2).crossover(0.8).mutation(0.2).elite(1).patience(20).starts(50),
        ),
        Box::new(Ants::new().ants(5).q0(0.8).xi(0.2).rho(0.8).evaporation(0.01).iterations(100)),
    ];
    for strategy in strategies {
        assert_eq!(Solver::new(strategy).solve(&UNIQUE.parse()?)?.ok_or("no solution")?.to_string(), SOLUTION);
    }
    Ok(())
}

#[test]
fn what_a_strategy_of_your_own_can_ask() -> Outcome {
    let layout: Layout = "2x2+sum:r1c1,r3c3=5".parse()?;
    let corner = layout.cells()[0];
    assert_eq!((layout.peers(corner).len(), layout.house_indices(corner).len()), (7, 3));
    assert!(layout.constraints().iter().any(|constraint| matches!(constraint, Constraint::Sum { .. })));

    let mut rng = Rng::new(1);
    assert_eq!(rng.next_u64(), 14_971_601_782_005_023_387);
    assert!(rng.below(9) < 9 && rng.fraction() < 1.0);
    Ok(())
}

#[test]
fn threads_and_findings() -> Outcome {
    let mut solver = Solver::default().with_limits(Limits::new().threads(2));
    assert_eq!(solver.count(&Board::empty(&"latin:5".parse()?), u64::MAX)?, Count::Exact(161_280));

    let board: Board = "..1.........4...@2x2+even:r4c4+cage:r1c1,r1c2=3".parse()?;
    assert_eq!(board.to_string_without_layout(), "..1.........4...");
    let findings = solver.findings(&board);
    let clash = findings.clash().ok_or("no clash")?;
    assert_eq!((clash.givens.len(), clash.rules.len(), findings.stopped()), (1, 1, None));
    Ok(())
}

#[test]
fn grades_and_classes() -> Outcome {
    let (puzzle, mut tally, mut classes): (Board, _, _) = (UNIQUE.parse()?, Tally::default(), Classes::new());
    let grade = Grader::new().grade(&puzzle, Answer::text("1423 3241 4312 2143"));
    tally.add(&grade);
    assert_eq!((grade.mark, grade.cells.map(|cells| cells.right), tally.wrong), (Mark::Wrong, Some(14), 1));
    assert!(classes.insert(&puzzle)? && classes.contains(&".3.4.....4..2...".parse()?)?);
    Ok(())
}

#[cfg(feature = "cli")]
#[test]
fn batches_and_studies() -> Outcome {
    use ninefold::study::{Progress, Puzzles, Results, Study, StudyErrorKind, Task};
    use ninefold::{Batch, CancelToken, Registry, format};

    let here = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/compat/v0_3");
    let boards = format::read_boards(here.join("set.csv"))?;
    assert_eq!(Batch::new().solve(&boards)?.iter().flatten().count(), 2);

    let (registry, folder, mut has_trials) = (Registry::builtin(), tempfile::tempdir()?, false);
    let study = Study::new(&registry).strategies(["dlx", "naive"]).task(Task::First).measures(["nodes"]);
    let study = study.corpus(Puzzles::boards("mine", boards)).corpus(Puzzles::builtin("easy").sample(2)).repeats(1);
    let results =
        study.folder(folder.path()).run_with_progress(|it| has_trials |= matches!(it, Progress::Trials { .. }))?;
    let dlx = results.rankings()[0].standing("dlx").ok_or("no standing")?;
    assert_eq!((dlx.counts().solved, dlx.counter("nodes"), results.has_wrong_answers()), (2, Some(12.0), false));
    assert!(has_trials && dlx.solver(&registry)?.solve(&UNIQUE.parse()?)?.is_some());
    assert_eq!(Results::load(folder.path())?.to_csv(), results.to_csv());

    let token = CancelToken::new();
    token.cancel();
    let cancelled = Study::from_file(here.join("../v0_1/study/study.toml"), &registry)?.cancel(token).run();
    assert_eq!(cancelled.err().map(|error| error.kind()), Some(StudyErrorKind::Cancelled));
    Ok(())
}
