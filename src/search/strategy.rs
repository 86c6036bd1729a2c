//! The trait that every solving algorithm implements.

use std::sync::Arc;

use super::{Halt, Search, Unsupported};
use crate::{Board, LayeredGraph, Layout};

/// A way to search a board for all of its solutions.
///
/// An author writes [`search`](Strategy::search). A [`Solver`](crate::Solver) turns that into solving, counting,
/// enumerating and checking uniqueness, with limits and counters. `self` is scratch memory to reuse between
/// boards: a search may be halted at any point, so each must start afresh.
///
/// ```
/// use ninefold::{Board, Count, Digit, Halt, Layout, Search, Solver, Strategy};
///
/// struct Plain;
///
/// impl Strategy for Plain {
///     fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
///         extend(board, &mut Vec::new(), search)
///     }
/// }
///
/// fn extend(board: &Board, filled: &mut Vec<Digit>, search: &mut Search<'_>) -> Result<(), Halt> {
///     let Some(&cell) = board.layout().cells().get(filled.len()) else {
///         return search.solution(|cells| cells.copy_from_slice(filled));
///     };
///     let peers = board.layout().houses_of(cell).flat_map(|house| house.cells()).filter(|&&peer| peer != cell);
///     let seen = peers.filter_map(|&peer| filled.get(peer.index()).copied().or(board.given(peer)));
///     let mut options = board.candidates(cell) - seen.collect();
///     if options.is_empty() {
///         search.dead_end();
///     }
///     while let Some(digit) = options.pop_first() {
///         if !options.is_empty() {
///             search.guess()?;
///         }
///         filled.push(digit);
///         extend(board, filled, search)?;
///         filled.pop();
///     }
///     Ok(())
/// }
///
/// let empty = Board::empty(&Layout::boxed(2, 2)?);
/// assert_eq!(Solver::new(Plain).count(&empty, u64::MAX)?, Count::Exact(288));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Strategy {
    /// Reports each solution of `board` once, through [`Search::solution`].
    ///
    /// `Ok(())` means that there is no other solution. A strategy that cannot know that ends with [`Search::give_up`].
    ///
    /// # Errors
    /// The [`Halt`] that a method of `search` gave. Pass it up with `?`.
    fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt>;

    /// Builds whatever depends on the layout alone. A solver calls it before the first board of a layout, and
    /// again whenever the layout changes. Studies time it only for a layout that belongs to one puzzle.
    ///
    /// # Errors
    /// If the strategy cannot obey every house of `layout`. By default it takes them all. `ninefold strategies` says
    /// what a strategy takes by asking this and [`takes_rules`](Strategy::takes_rules).
    fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
        let _ = layout;
        Ok(())
    }

    /// Whether the strategy obeys a layout's [`Rule`](crate::Rule)s. A solver refuses them for one that does not say so.
    ///
    /// For a backtracker, [`Layout::allowed_by_rules`] is all that it takes.
    fn takes_rules(&self) -> bool {
        false
    }

    /// Whether this crate's own tests vouch for the strategy. No other crate can name `Private` to say so.
    ///
    /// It goes by where the type is defined, so that a built-in strategy's file holds nothing that a user's cannot.
    #[doc(hidden)]
    fn is_builtin(&self, _: Private) -> bool {
        std::any::type_name::<Self>().starts_with("ninefold::strategies::")
    }

    /// Whether each node of its search infers, and then ends in a guess, a dead end or a solution. Its `nodes` are then the
    /// sum of those, which spares the fastest engines any counting.
    #[doc(hidden)]
    fn splits_in_two(&self, _: Private) -> bool {
        false
    }

    /// Where to write the values of the classic board after the coming one, if it can make a start on that meanwhile.
    #[doc(hidden)]
    fn next_board(&mut self, _: Private) -> Option<&mut [u8; 81]> {
        None
    }

    /// Another of its kind, if it lets a question of many searches use several threads.
    #[doc(hidden)]
    fn twin(&self, _: Private) -> Option<Box<dyn Strategy + Send>> {
        None
    }
}

/// Prepares a strategy for a layout that it can take. Nothing else asks whether it takes rules.
pub(super) fn admit(strategy: &mut (impl Strategy + ?Sized), layout: &Layout) -> Result<(), Unsupported> {
    match layout.rules().first() {
        Some(rule) if !strategy.takes_rules() => {
            Err(Unsupported::new(format!("it takes houses alone, and this layout has rules such as +{}", rule.kind())))
        }
        _ => strategy.prepare(layout),
    }
}

/// Builds the graphs of a layout's automata into `held`, for as long as `goes_on`. A later call takes up from there.
#[cold]
pub(super) fn unroll(
    strategy: &impl Strategy,
    layout: &Layout,
    held: &mut Vec<Arc<LayeredGraph>>,
    mut goes_on: impl FnMut() -> bool,
) -> Result<(), Unsupported> {
    let graphs = layout.graphs().take(if strategy.takes_rules() { usize::MAX } else { 0 });
    let mut is_first = true;
    let graphs = graphs.take_while(|_| std::mem::take(&mut is_first) || goes_on());
    *held = graphs.collect::<Result<_, _>>().map_err(|error| Unsupported::new(error.to_string()))?;
    Ok(())
}

/// The key to the methods that only a built-in strategy may define.
#[derive(Debug)]
pub struct Private;

macro_rules! forward_strategy {
    ($pointer:ty) => {
        impl<S: Strategy + ?Sized> Strategy for $pointer {
            #[inline]
            fn search(&mut self, board: &Board, search: &mut Search<'_>) -> Result<(), Halt> {
                (**self).search(board, search)
            }

            fn prepare(&mut self, layout: &Layout) -> Result<(), Unsupported> {
                (**self).prepare(layout)
            }

            fn takes_rules(&self) -> bool {
                (**self).takes_rules()
            }

            fn is_builtin(&self, key: Private) -> bool {
                (**self).is_builtin(key)
            }

            fn splits_in_two(&self, key: Private) -> bool {
                (**self).splits_in_two(key)
            }

            #[inline]
            fn next_board(&mut self, key: Private) -> Option<&mut [u8; 81]> {
                (**self).next_board(key)
            }

            fn twin(&self, key: Private) -> Option<Box<dyn Strategy + Send>> {
                (**self).twin(key)
            }
        }
    };
}

forward_strategy!(Box<S>);
forward_strategy!(&mut S);
