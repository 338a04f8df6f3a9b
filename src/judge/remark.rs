//! What there is to say of a failure, besides its diagnosis.

use super::explain::Explanation;
use super::judgement::{Counterexample, FailedRun};
use crate::oracle::game::misreading::Misreading;

pub(crate) enum Remark<'a> {
    /// Nothing is wrong but the output round the answer.
    OnlyDebugOutput,
    /// Debug output, and behind it this wrong answer or some other failure.
    DebugOutput {
        wrong_answer: Option<u32>,
    },
    Unstable,
    OtherTemplate {
        line: usize,
    },
    DiagnosisUnfinished,
    /// Faults that were found, but are not among the two that are named.
    MoreFaults(Vec<Misreading>),
    /// A smaller case fails in another way.
    OtherFailure(&'a FailedRun),
}

impl Remark<'_> {
    /// Stable, for scripts.
    pub fn code(&self) -> &'static str {
        match self {
            Self::OnlyDebugOutput | Self::DebugOutput { .. } => "debug-output",
            Self::Unstable => "unstable",
            Self::OtherTemplate { .. } => "other-template",
            Self::DiagnosisUnfinished => "diagnosis-unfinished",
            Self::MoreFaults(_) => "more-faults",
            Self::OtherFailure(_) => "other-failure",
        }
    }

    /// Whether it says why the program fails.
    pub fn is_a_cause(&self) -> bool {
        !matches!(self, Self::MoreFaults(_) | Self::OtherFailure(_) | Self::DiagnosisUnfinished)
    }
}

impl Counterexample {
    pub fn remarks(&self) -> Vec<Remark<'_>> {
        let mut remarks = Vec::from_iter(self.other_failure.as_ref().map(Remark::OtherFailure));
        if self.has_debug_output && !matches!(self.explanation, Explanation::OnlyDebugOutput) {
            remarks.push(Remark::DebugOutput { wrong_answer: self.buried_answer });
        }
        match &self.explanation {
            Explanation::OnlyDebugOutput => remarks.push(Remark::OnlyDebugOutput),
            Explanation::Unstable => remarks.push(Remark::Unstable),
            &Explanation::OtherTemplate { line } => remarks.push(Remark::OtherTemplate { line }),
            Explanation::OutOfTime => remarks.push(Remark::DiagnosisUnfinished),
            Explanation::NotSought => {}
            Explanation::Diagnosed(diagnosis) => {
                let named = diagnosis.names();
                let unnamed: Vec<_> =
                    diagnosis.unshown().filter(|fault| !named.contains(&fault.name())).collect();
                if !unnamed.is_empty() {
                    remarks.push(Remark::MoreFaults(unnamed));
                }
            }
        }
        remarks
    }
}
