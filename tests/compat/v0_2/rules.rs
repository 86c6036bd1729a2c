//! Rules, and the other additions to the model, the strategies and the formats.

use std::error::Error;

use ninefold::strategies::{Branching, Inference, Naive, Propagate, ValueOrder};
use ninefold::{
    Board, BoardError, Breach, Count, Digit, DigitSet, Halt, Layout, Registry, Rule, RuleKind, Search, Solver,
    Strategy, Symmetry, conformance,
};

type Outcome = Result<(), Box<dyn Error>>;

const LINE: [(usize, usize); 3] = [(0, 1), (1, 2), (2, 2)];
const ROW: [(usize, usize); 4] = [(1, 3), (1, 2), (1, 1), (1, 0)];
const A: (usize, usize) = (0, 1);
const B: (usize, usize) = (0, 2);

/// Each rule's function, its text, and how many of the 288 grids of four obey it.
#[test]
fn every_rule_is_spelt_and_means_as_it_did() -> Outcome {
    let rules = [
        Rule::cage(LINE, 7),
        Rule::cage(LINE, None),
        Rule::extra_region(LINE),
        Rule::thermometer(LINE),
        Rule::slow_thermometer(LINE),
        Rule::arrow([(0, 0)], [(1, 1), (2, 2)]),
        Rule::double_arrow(LINE),
        Rule::difference(A, B, 2),
        Rule::ratio(A, B, 3),
        Rule::v(A, B),
        Rule::less_than(A, B),
        Rule::odd(LINE),
        Rule::even([A]),
        Rule::minimum([A]),
        Rule::maximum([A, B]),
        Rule::little_killer([(0, 1), (1, 2), (2, 3)], 6),
        Rule::sandwich(ROW, 3),
        Rule::x_sum(ROW, 6),
        Rule::skyscraper(ROW, 3),
        Rule::palindrome(LINE),
        Rule::between(LINE),
        Rule::lockout(LINE),
        Rule::quadruple(LINE, [1, 1]),
        Rule::clones([(0, 0), (0, 1)], [(2, 2), (2, 3)]),
        Rule::renban(LINE),
        Rule::whisper(LINE, 2),
        Rule::region_sum([(0, 0), (0, 1), (1, 2)]),
        Rule::entropic(LINE),
        Rule::modular(LINE),
        Rule::nabner([A, B]),
        Rule::zipper(LINE),
        Rule::row_indexer([A]),
        Rule::column_indexer([A, B]),
        Rule::box_indexer(LINE),
        Rule::table([A, B], [[1, 2], [4, 1]]),
        Rule::anti_knight(),
        Rule::anti_king(),
        Rule::disjoint_groups(),
        Rule::non_consecutive(),
        Rule::no_other_ratios(),
        Rule::no_other_xv(),
    ];
    let mut lines = String::new();
    for rule in rules {
        assert_eq!(rule.to_string().parse::<Rule>()?, rule);
        let board = Board::empty(&Layout::boxed(2, 2)?.with_rules([rule.clone()])?);
        lines += &format!("{rule} {}\n", Solver::default().count(&board, u64::MAX)?.found());
    }
    assert_eq!(lines, include_str!("rules.txt"), "\n{lines}");
    assert_eq!(Rule::x(A, B).to_string(), "xv-x:r1c2,r1c3");
    Ok(())
}

#[test]
fn a_rule_without_its_number_has_the_usual_one() -> Outcome {
    let count = |rule: Rule| -> Result<u64, Box<dyn Error>> {
        let board = Board::empty(&Layout::boxed(2, 2)?.with_rules([rule])?);
        Ok(Solver::default().count(&board, u64::MAX)?.found())
    };
    for (rule, text, stated) in [
        (Rule::difference(A, B, None), "difference:r1c2,r1c3", Rule::difference(A, B, 1)),
        (Rule::ratio(A, B, None), "ratio:r1c2,r1c3", Rule::ratio(A, B, 2)),
        (Rule::whisper([A, B], None), "whisper:r1c2,r1c3", Rule::whisper([A, B], 2)),
    ] {
        assert_eq!(rule, text.parse()?);
        assert_eq!(count(rule)?, count(stated)?);
    }
    let ten: Board = format!("{:.<81}@3x3+xv-x:r1c1,r1c2", 3).parse()?;
    assert_eq!(Solver::default().solve(&ten)?.ok_or("no solution")?.digits()[1].get(), 7);
    Ok(())
}

#[test]
fn reading_a_layouts_rules() -> Outcome {
    let layout: Layout = "2x2+arrow:r1c1/r2c2,r3c3+cage:r4c1,r4c2=3".parse()?;
    let [arrow, cage] = layout.rules() else { panic!() };
    assert!(layout.has_rules() && layout.without_rules() == Layout::boxed(2, 2)?);
    assert_eq!((cage.kind(), cage.kind().name(), cage.numbers().next()), (RuleKind::Cage, "cage", Some(3)));
    assert_eq!((arrow.groups().len(), arrow.cells().last()), (2, Some((2, 2))));
    assert!(RuleKind::ALL.contains(&RuleKind::Arrow) && RuleKind::XSum.to_string() == "x-sum");

    let corner = layout.cell(3, 0).ok_or("no cell")?;
    assert_eq!(layout.allowed_by_rules(corner, layout.digits(), |_| None), DigitSet::from_bits(0b11));
    let mut values = [0; 16];
    values[corner.index()] = 4;
    let Err(BoardError::Breach(breach)) = Board::from_values(&layout, &values) else { panic!() };
    let breach: Breach = breach;
    assert_eq!((breach.rule(), breach.digits()), (cage, &[(corner, Digit::new(4).ok_or("no digit")?)][..]));

    let image = Symmetry::random(&layout, 3, 0).apply(&Board::empty(&layout));
    assert_eq!(image.layout().to_string(), "2x2+arrow:r1c4/r2c3,r3c2+cage:r1c1,r2c1=3");
    Ok(())
}

#[test]
fn a_board_with_its_layout() -> Outcome {
    let board: Board = ".4.3.....3..2...@2x2+odd:r1c1".parse()?;
    assert_eq!(board.to_string_with_layout(), ".4.3.....3..2...@2x2+odd:r1c1");
    assert_eq!(board.values().ok_or("pencilmarks")?[..2], [0, 4]);
    let solution = Solver::default().solve(&board)?.ok_or("no solution")?;
    assert_eq!(solution.to_string_with_layout(), "1423324143122134@2x2+odd:r1c1");
    #[cfg(feature = "serde")]
    {
        let stored = concat!(
            r#"["2x2+odd:r1c1",{"layout":"2x2+odd:r1c1","puzzle":".4.3.....3..2..."},"#,
            r#"{"layout":"2x2+odd:r1c1","solution":"1423324143122134"}]"#
        );
        let all = (board.layout().clone(), board, solution);
        assert_eq!(serde_json::to_string(&all)?, stored);
        assert_eq!(all, serde_json::from_str(stored)?);
    }
    Ok(())
}

#[test]
fn propagates_options_by_type() -> Outcome {
    let typed = Propagate::new().infer(Inference::Singles).branch(Branching::MinAny).order(ValueOrder::Random);
    let mut by_type = Solver::new(typed.seed(4).derive(false));
    let mut by_name =
        Registry::builtin().build("propagate:infer=singles,branch=min-any,order=random,seed=4,derive=false")?;
    let board = Board::empty(&"2x2+cage:r1c1,r1c2=3".parse()?);
    assert_eq!((by_type.count(&board, 99)?, by_name.count(&board, 99)?), (Count::Exact(48), Count::Exact(48)));
    assert_eq!(by_type.stats(), by_name.stats());
    assert_eq!("alldiff".parse::<Inference>()?, Inference::AllDiff);
    Ok(())
}

#[test]
fn an_outsider_takes_rules_or_gives_up() -> Outcome {
    struct Mine {
        gives_up: bool,
    }

    impl Strategy for Mine {
        fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
            search.step()?;
            Naive::new().search(board, search)?;
            if self.gives_up && search.seed() == 0 { Err(search.give_up()) } else { Ok(()) }
        }

        fn takes_rules(&self) -> bool {
            true
        }
    }

    let layouts = [Layout::boxed(2, 2)?];
    conformance::Kit::new().layouts(&layouts).check(|| Mine { gives_up: false })?;
    conformance::Kit::new().incomplete().layouts(&layouts).check(|| Mine { gives_up: true })?;
    let registry = Registry::builtin();
    let walk = registry.entry("walk")?;
    assert!(walk.is_incomplete() && walk.is_random());
    Ok(())
}
