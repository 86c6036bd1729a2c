//! Who is in `auto`'s portfolio, and what share of its work each is owed.

use super::FastPath;
use crate::search::resumable::Work;
use crate::strategies::walk::Openness;
use crate::{DigitSet, Layout};

/// The share of the member that is likeliest to decide a large board.
pub(super) const FAVOURITE: f64 = 64.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Member {
    /// `propagate:infer=alldiff`. It sees at once when some cells of a house have too few digits between them.
    Matching,
    /// `propagate` from the top, in a new random order. It finds what an unlucky early guess hid.
    Restart,
    /// `simd-rules`, for its law of leftovers.
    Lanes,
    /// They branch on where a digit goes, so they soon find a digit that has no room.
    MinBox,
    Dlx,
    /// It sees cells with too few digits between them across several houses.
    Farkas,
    Walk,
    /// `propagate` as it runs alone.
    Propagate,
    Sat,
}

/// What a member is owed, as a multiple of the work that the portfolio has earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Share {
    Steady(f64),
    /// For one that answers soon or never. After a few turns it grows only by the square root.
    Fading(f64),
}

#[derive(Clone, Debug)]
pub(super) struct Account {
    pub member: Member,
    pub share: Share,
    /// The least work that is worth its set-up.
    pub first_turn: Work,
    pub spent: Work,
}

/// What the fast path's slices without a solution have come to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Earnings {
    pub work: f64,
    /// Each slice counts by its urgency.
    pub urgent: f64,
}

impl Account {
    /// Turns grow, as some members start afresh in each, and any may be asked about a new subproblem.
    pub fn next_turn(&self) -> Work {
        self.first_turn.max(if matches!(self.share, Share::Steady(_)) { self.spent / 8 } else { self.spent })
    }

    /// What it is owed, over what it will have had after its next turn.
    pub fn claim(&self, earned: Earnings) -> f64 {
        /// A board with many solutions is often quicker by luck in one grid than in sixteen lanes, whatever the tree looks like.
        const HEAD_START: f64 = 3e6;
        let owed = match self.share {
            Share::Steady(factor) if self.member == Member::Propagate => {
                factor * earned.urgent + HEAD_START.min(earned.work / 8.0)
            }
            Share::Steady(factor) => factor * earned.urgent,
            Share::Fading(factor) => {
                (factor * earned.urgent).min((factor * earned.urgent * 8.0 * self.first_turn as f64).sqrt())
            }
        };
        owed / (self.spent + self.next_turn()) as f64
    }
}

/// The members for a board.
pub(super) fn accounts(layout: &Layout, path: FastPath, is_loose: bool) -> Vec<Account> {
    use Member::*;
    use Share::{Fading, Steady};
    let has_plain_boxes = layout.box_shape().is_some() && layout.houses().len() == 3 * layout.side();
    let shares: &[(Member, Share)] = match path {
        FastPath::SimdRules => {
            &[(Propagate, Steady(0.8)), (Sat, Steady(1.3)), (Restart, Fading(0.25)), (Matching, Fading(0.25))]
        }
        FastPath::PropagateWithRules => &[(Restart, Fading(1.0)), (Matching, Fading(1.0)), (Sat, Steady(2.0))],
        // A tree search seldom recovers from a wrong guess here. The walk wins on loose boards, and clause learning on tight ones.
        FastPath::Large if is_loose => &[(Walk, Steady(FAVOURITE)), (Farkas, Fading(16.0)), (Sat, Steady(4.0))],
        FastPath::Large => &[(Sat, Steady(FAVOURITE)), (Farkas, Fading(16.0)), (Walk, Steady(4.0))],
        FastPath::Simd | FastPath::Propagate => &[
            (Lanes, Steady(if has_plain_boxes { 0.0 } else { 4.0 })),
            (Matching, Fading(1.5)),
            (Farkas, Fading(3.0)),
            (Restart, Fading(2.5)),
            (MinBox, Fading(0.5)),
            (Dlx, Fading(0.5)),
            (Walk, Fading(0.5)),
            (Sat, Steady(2.0)),
        ],
    };
    let candidates = (layout.cells().len() * layout.side()) as Work;
    let set_up = |member| match member {
        Sat => 2000,
        Propagate | Lanes => 600,
        Farkas => 250,
        _ => 100,
    };
    let account = |&(member, share)| Account { member, share, first_turn: candidates * set_up(member), spent: 0 };
    shares.iter().map(account).collect()
}

/// Whether the blanks have more than five candidates for every four rules that each is under, its own cell included.
///
/// On blanked grids from 20x20 up, the walk overtakes clause learning about there, with boxes and without.
pub(super) fn is_loose(layout: &Layout, candidates: &[DigitSet]) -> bool {
    let Openness { blanks, choices } = Openness::of(candidates);
    let (side, houses) = (layout.side() as u64, layout.houses().len() as u64);
    4 * choices * side > 5 * blanks * (houses + side)
}
