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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle::cases::enumerate::tests::{assert_same_games, brute_force, game};

    #[test]
    fn branches_hold_each_game_of_brute_force_once() {
        for last_choice in [4, 6] {
            let mut listed = Vec::new();
            for branch in Branch::all(3, last_choice) {
                branch.for_each_game(|case| listed.push(game(&case)));
            }
            let expected = (2..=3)
                .flat_map(|side| brute_force(side, last_choice as u32))
                .map(|case| game(&case))
                .filter(|(_, seconds)| {
                    seconds.iter().skip(last_choice + 1).all(|&(_, ate, _)| !ate)
                });
            assert_same_games(listed, expected.collect());
        }
    }
}
