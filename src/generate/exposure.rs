//! How hard a set of cases is to pass.

use std::borrow::Borrow;

use super::Coverage;
use crate::case::Case;
use crate::engine::solve;
use crate::misreading::Misreading;
use crate::replay::Replay;

pub(crate) struct Exposure {
    pub cases: usize,
    pub coverage: Coverage,
    /// For each misreading, the number of cases on which it gives a wrong answer.
    pub exposing: Vec<usize>,
}

impl Exposure {
    pub fn of(cases: impl IntoIterator<Item = impl Borrow<Case>>) -> Self {
        let mut exposure = Self {
            cases: 0,
            coverage: Coverage::default(),
            exposing: vec![0; Misreading::ALL.len()],
        };
        for case in cases {
            let case = case.borrow();
            let answer = solve(case).second;
            exposure.cases += 1;
            exposure.coverage.add(case);
            for (count, &misreading) in exposure.exposing.iter_mut().zip(Misreading::ALL) {
                *count +=
                    usize::from(Replay::new(case, misreading.into()).outcome.second != answer);
            }
        }
        exposure
    }
}
