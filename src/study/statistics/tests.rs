//! The statistics against textbook values, and against simulated studies whose truth is known.

use super::*;

fn timings(readings: &[f64], repeats: usize) -> Timings {
    Timings::new(readings.iter().copied().map(Some), repeats, 0.0)
}

fn strided(cases: usize, blocks: usize) -> Vec<Vec<Pair>> {
    (0..blocks).map(|block| (block..cases).step_by(blocks).map(|case| (case, case)).collect()).collect()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found / expected - 1.0).abs() <= tolerance, "{found} is not near {expected}");
}

#[test]
fn student_t_matches_the_printed_tables() {
    for (freedom, point) in [(1, 12.706), (4, 2.776), (10, 2.228), (20, 2.086), (30, 2.042), (120, 1.980)] {
        assert_near(student_t(freedom), point, 0.0005);
    }
}

#[test]
fn percentiles_go_by_nearest_rank() {
    let values = [15, 20, 35, 40, 50];
    assert_eq!([5, 30, 40, 50, 100].map(|percent| percentile(&values, percent)), [15, 20, 20, 35, 50]);
}

#[test]
fn the_typical_time_ignores_an_outlier_and_sees_through_a_coarse_clock() {
    assert_eq!(refined_median(&[1000.0, 1100.0, 1300.0, 1500.0, 9e6], 1.0), 1300.0);
    assert_eq!(refined_median(&[1000.0, 1100.0], 1.0), 1050.0);
    assert_eq!(refined_median(&[0.0, 0.0, 100.0, 100.0, 100.0], 100.0), 60.0);
    assert_eq!(Timings::new([Some(0.0); 5].into_iter(), 5, 100.0).typical(0), 10.0);
}

/// With one puzzle in each block, the interval should be the paired t interval of the logarithms.
#[test]
fn ratios_match_a_paired_t_interval() {
    // The ratios are 1, 2, 4, 8, 2, 4, 2, 4, whose logarithms to base 2 have mean 1.5 and variance 6/7.
    let own = timings(&[10.0, 40.0, 120.0, 320.0, 100.0, 240.0, 140.0, 320.0], 1);
    let other = timings(&[10.0, 20.0, 30.0, 40.0, 50.0, 60.0, 70.0, 80.0], 1);
    let (typical, total) = paired_ratios(&own, &other, &strided(8, 8), 1);
    assert_near(typical.estimate, 8_f64.sqrt(), 1e-12);
    assert_near(total.estimate, 1290.0 / 360.0, 1e-12);
    // 2 to the power of 1.5 ± 2.365 × √(6/7/8).
    let (low, high) = typical.interval.unwrap();
    assert_near(low, 1.654, 0.02);
    assert_near(high, 4.837, 0.02);
}

#[test]
fn one_puzzle_has_an_interval_from_its_repeats_alone() {
    let (own, other) = (timings(&[100.0, 200.0, 400.0], 3), timings(&[100.0; 3], 3));
    // 2 to the power of 1 ± 4.303 × √(π/2) / √3.
    let (low, high) = paired_ratios(&own, &other, &strided(1, 1), 1).0.interval.unwrap();
    assert_near(low, 0.2311, 0.001);
    assert_near(high, 17.31, 0.001);
    let once = paired_ratios(&timings(&[900.0], 1), &timings(&[100.0], 1), &strided(1, 1), 1).0;
    assert_eq!((once.interval, once.direction()), (None, Direction::NoDetectableDifference));
}

#[test]
fn two_unlike_puzzles_still_show_a_steady_difference() {
    let own = timings(&[1000.0, 1010.0, 990.0, 90_000.0, 91_000.0, 89_000.0], 3);
    assert_eq!(paired_ratios(&own, &timings(&[100.0; 6], 3), &strided(2, 2), 1).0.direction(), Direction::Slower);
}

const CASES: usize = 128;
const BLOCKS: usize = 32;
const REPEATS: usize = 5;

/// A simulated machine. Each figure is the standard deviation of the logarithm of a time.
#[derive(Clone, Copy, Default)]
struct Noise {
    reading: f64,
    /// Shared by all the readings of one turn.
    turn: f64,
    /// Shared by all the readings of one entrant in one repeat.
    repeat: f64,
    /// How much better one puzzle suits one entrant than the other.
    affinity: f64,
    tick: f64,
}

const USUAL: Noise = Noise { reading: 0.1, turn: 0.05, repeat: 0.0, affinity: 0.0, tick: 1.0 };

fn uniform(rng: &mut Rng) -> f64 {
    (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

fn log_normal(rng: &mut Rng, deviation: f64) -> f64 {
    let normal = (-2.0 * (1.0 - uniform(rng)).ln()).sqrt() * (std::f64::consts::TAU * uniform(rng)).cos();
    (deviation * normal).exp()
}

fn simulate(rng: &mut Rng, work: &[f64], speed: f64, noise: Noise) -> Timings {
    let repeats: Vec<f64> = (0..REPEATS).map(|_| log_normal(rng, noise.repeat)).collect();
    let turns: Vec<f64> = (0..BLOCKS * REPEATS).map(|_| log_normal(rng, noise.turn)).collect();
    let mut readings = Vec::new();
    for (case, work) in work.iter().enumerate() {
        let truth = work * speed * log_normal(rng, noise.affinity);
        for (repeat, shared) in repeats.iter().enumerate() {
            let interruption = if rng.below(200) == 0 { 50_000.0 } else { 0.0 };
            let time = truth * shared * turns[case % BLOCKS * REPEATS + repeat] * log_normal(rng, noise.reading);
            readings.push(Some(((time + interruption) / noise.tick + uniform(rng)).floor() * noise.tick));
        }
    }
    Timings::new(readings.into_iter(), REPEATS, noise.tick)
}

/// The percentage of simulated studies with this direction, by the geometric mean and by the total.
fn rate(direction: Direction, slowdown: f64, noise: Noise) -> [f64; 2] {
    const STUDIES: u64 = 500;
    let mut counts = [0.0; 2];
    for seed in 0..STUDIES {
        let mut rng = Rng::derived(6, seed);
        let work: Vec<f64> = (0..CASES).map(|_| 200.0 * log_normal(&mut rng, 0.7)).collect();
        let (own, other) = (simulate(&mut rng, &work, slowdown, noise), simulate(&mut rng, &work, 1.0, noise));
        let ratios: [Ratio; 2] = paired_ratios(&own, &other, &strided(CASES, BLOCKS), seed).into();
        for (count, ratio) in counts.iter_mut().zip(ratios) {
            *count += f64::from(ratio.direction() == direction);
        }
    }
    counts.map(|count| 100.0 * count / STUDIES as f64)
}

/// With 500 studies, a true rate of 95% shows as 92% to 98%: three standard deviations either way.
#[test]
fn equals_read_as_equal_at_the_stated_confidence() {
    for noise in
        [USUAL, Noise { affinity: 0.3, ..USUAL }, Noise { tick: 100.0, ..USUAL }, Noise { repeat: 0.1, ..USUAL }]
    {
        let rates = rate(Direction::NoDetectableDifference, 1.0, noise);
        println!("{rates:?}");
        assert!(rates.iter().all(|rate| (92.0..=98.0).contains(rate)), "{rates:?}");
    }
}

#[test]
fn a_slowdown_of_a_fifth_is_caught() {
    for noise in [USUAL, Noise { tick: 100.0, ..USUAL }] {
        let rates = rate(Direction::Slower, 1.2, noise);
        println!("{rates:?}");
        assert!(rates.iter().all(|&rate| rate >= 99.0), "{rates:?}");
    }
}

/// The total of a sample mostly lacks the rare puzzles that hold most of the time.
#[test]
fn the_interval_of_a_total_covers_the_truth_on_real_times() {
    const STUDIES: u64 = 200;
    let mut lines = include_str!("../../../tests/data/times.tsv").lines().map(|line| line.split('\t'));
    let names = Vec::from_iter(lines.next().unwrap());
    let rows = Vec::from_iter(lines.map(|row| Vec::from_iter(row.map(|ns| ns.parse::<f64>().unwrap()))));
    let total = |column: usize| rows.iter().map(|row| row[column]).sum::<f64>();
    let pairs = (0..names.len()).flat_map(|own| (0..own).map(move |other| (own, other)));
    let (mut closed, mut plain_misses) = (0, 0);
    for ((own, other), puzzles) in pairs.flat_map(|pair| [8, 40, 200].map(|puzzles| (pair, puzzles))) {
        let (own, other) = if total(own) > total(other) { (own, other) } else { (other, own) };
        let covers = |ratio: Ratio| {
            ratio.interval.is_some_and(|(low, high)| (low..=high).contains(&(total(own) / total(other))))
        };
        let (mut covered, mut covered_plainly) = (0, 0);
        for seed in 0..STUDIES {
            let mut rng = Rng::derived(8, seed);
            let sample =
                Vec::from_iter((0..puzzles).map(|_| &rows[rng.below(rows.len())]).map(|row| (row[own], row[other])));
            let (first, second): (Vec<f64>, Vec<f64>) = sample.iter().copied().unzip();
            let blocks = strided(puzzles, puzzles.min(BLOCKS));
            let plain = paired_ratios(&timings(&first, 1), &timings(&second, 1), &blocks, seed).1;
            let given = plain.allowing_for_unseen(sample, puzzles);
            (covered, covered_plainly) =
                (covered + u64::from(covers(given)), covered_plainly + u64::from(covers(plain)));
            closed += u64::from(puzzles == 200 && given.interval.is_some_and(|(_, high)| high.is_finite()));
        }
        assert!(100 * covered >= 93 * STUDIES, "{} over {}, {puzzles} puzzles: {covered}", names[own], names[other]);
        plain_misses += usize::from(100 * covered_plainly < 93 * STUDIES);
    }
    // The bootstrap alone fails on these times, and an interval that never had an upper end would say nothing.
    assert!(plain_misses > 20 && closed > 15 * STUDIES / 2, "{plain_misses}, {closed}");
}

#[test]
fn a_rate_has_the_interval_worked_out_by_hand() {
    let rate = Rate::of((0..100).map(|puzzle| (usize::from(puzzle < 81), 1))).unwrap();
    // 83 of 104, ± 1.983 × √(0.7981 × 0.2019 / 104).
    assert_near(rate.estimate, 0.81, 1e-12);
    assert_near(rate.low, 0.7200, 0.0005);
    assert_near(rate.high, 0.8761, 0.0005);
}

#[test]
fn more_seeds_do_not_pass_for_more_puzzles() {
    let all_or_nothing = |seeds| Rate::of((0..20).map(|puzzle| (puzzle % 2 * seeds, seeds))).unwrap();
    assert_eq!(all_or_nothing(1000), all_or_nothing(1));
    let alike = Rate::of([(500, 1000); 20].into_iter()).unwrap();
    assert!(alike.high - alike.low < 0.5 * (all_or_nothing(1).high - all_or_nothing(1).low));
}

/// With 2,000 studies, a true coverage of 95% shows as at least 93.5%: three standard deviations below.
#[test]
fn the_interval_of_a_success_rate_covers_the_truth() {
    const STUDIES: u64 = 2000;
    /// A puzzle's chance of being solved, from a uniform draw.
    type Chance = fn(f64) -> f64;
    let populations: [(&str, f64, Chance); 7] = [
        ("all alike", 0.5, |_| 0.5),
        ("all nearly sure", 0.99, |_| 0.99),
        ("all or nothing", 0.3, |draw| f64::from(draw < 0.3)),
        ("evenly spread", 0.5, |draw| draw),
        ("mostly hopeless", 0.1, |draw| draw.powi(9)),
        ("a few hopeless", 0.95 * 0.99, |draw| if draw < 0.05 { 0.0 } else { 0.99 }),
        ("easy or hard", 0.5 * 0.9 + 0.5 * 0.2, |draw| if draw < 0.5 { 0.9 } else { 0.2 }),
    ];
    for (name, truth, chance) in populations {
        for (puzzles, seeds) in [(3, 30), (10, 1), (10, 10), (20, 20), (60, 5)] {
            let covers = |&study: &u64| {
                let mut rng = Rng::derived(7, study);
                let puzzle = |_| {
                    let chance = chance(uniform(&mut rng));
                    ((0..seeds).filter(|_| uniform(&mut rng) < chance).count(), seeds)
                };
                Rate::of((0..puzzles).map(puzzle)).is_some_and(|rate| (rate.low..=rate.high).contains(&truth))
            };
            let coverage = 100.0 * (0..STUDIES).filter(covers).count() as f64 / STUDIES as f64;
            println!("{name}, {puzzles} puzzles, {seeds} seeds: {coverage}%");
            assert!(coverage >= 93.5, "{name}, {puzzles} puzzles, {seeds} seeds: {coverage}%");
        }
    }
}
