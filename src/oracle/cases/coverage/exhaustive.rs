//! Every game on small boards, in parts that threads can share.

use crate::oracle::cases::enumerate::explore;
use crate::oracle::cases::walk::Walk;
use crate::oracle::game::board::Heading;
use crate::oracle::game::case::{Case, MIN_SIDE};

/// The games that start with one sequence of choices. Branches can be explored in parallel.
pub(crate) struct Branch {
    walk: Walk,
    heading: Heading,
    last_choice: usize,
}

impl Branch {
    /// Splits the games on boards up to `max_side` whose turns and meals all
    /// come by second `last_choice`.
    pub fn all(max_side: u8, last_choice: usize) -> Vec<Self> {
        const SPLIT_SECOND: usize = 5;
        let mut branches = Vec::new();
        for side in MIN_SIDE..=max_side {
            let is_split = |walk: &Walk| walk.second() == last_choice.min(SPLIT_SECOND);
            explore(&mut Walk::new(side), Heading::Right, &is_split, &mut |walk, heading| {
                branches.push(Self { walk: walk.clone(), heading, last_choice });
            });
        }
        branches
    }

    pub fn for_each_game(&self, mut visit: impl FnMut(Case)) {
        let is_last = |walk: &Walk| walk.second() == self.last_choice;
        explore(&mut self.walk.clone(), self.heading, &is_last, &mut |walk, heading| {
            visit(walk.to_case(heading))
        });
    }
}
