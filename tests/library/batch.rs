//! Ordered runs on several threads.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use ninefold::Batch;

#[test]
fn results_come_in_order_however_uneven_the_work() {
    for threads in [1, 2, 7] {
        let mut results = Vec::new();
        let work = |(): &mut (), &item: &u32| {
            // Slow items in the middle of a large task make its thread give back the rest.
            if (70_000..70_040).contains(&item) {
                std::thread::sleep(Duration::from_millis(2));
            }
            item * 2
        };
        let flow: ControlFlow<()> = Batch::new().threads(threads).run(
            0..100_000,
            || (),
            work,
            |&item, result| {
                results.push((item, result));
                ControlFlow::Continue(())
            },
        );
        assert!(flow.is_continue());
        assert!(results.into_iter().eq((0..100_000).map(|item| (item, item * 2))));
    }
}

#[test]
fn an_endless_run_stays_near_its_output_and_ends_on_a_break() {
    let taken = AtomicU64::new(0);
    let items = (0_u64..).inspect(|&item| taken.store(item, Ordering::Relaxed));
    let flow = Batch::new().threads(3).run(
        items,
        || (),
        |(), _| (),
        |&item, ()| {
            if item == 200_000 {
                std::thread::sleep(Duration::from_millis(100));
                return ControlFlow::Break(item);
            }
            ControlFlow::Continue(())
        },
    );
    assert_eq!(flow, ControlFlow::Break(200_000));
    assert!(taken.into_inner() < 300_000);
}

#[test]
#[should_panic]
fn a_panic_on_any_thread_reaches_the_caller() {
    let work = |(): &mut (), &item: &u32| assert_ne!(item, 500);
    let _: ControlFlow<()> = Batch::new().threads(3).run(0.., || (), work, |_, ()| ControlFlow::Continue(()));
}

#[test]
fn a_slice_of_boards_is_solved_in_one_call() {
    use crate::support::{PUZZLE, SMALL, SMALL_SOLUTION, SOLUTION, UNSOLVABLE, board};
    let boards = Vec::from_iter([PUZZLE, UNSOLVABLE, SMALL].repeat(500).into_iter().map(board));
    let found = Batch::new().threads(3).solve(&boards).unwrap().into_iter().map(|it| it.map(|it| it.to_string()));
    assert!(
        found.eq([Some(SOLUTION), None, Some(SMALL_SOLUTION)].repeat(500).into_iter().map(|it| it.map(String::from)))
    );
}
