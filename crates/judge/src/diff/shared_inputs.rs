//! Input files that several cases name, as the queries on one map do.

use std::collections::BTreeMap;

use puzzle_base::diagnostic::Diagnostic;
use puzzle_course::{CaseId, FileFault};
use rayon::prelude::*;

use super::finding::{Fact, Finding, Subject};
use super::shared_files::subject;
use super::sides::Diff;

impl Diff<'_> {
    /// A finding for each fault of an input file that several of the `broken` cases have met.
    pub fn review_shared_inputs(&self, broken: &[(CaseId, Diagnostic)]) -> Vec<Finding> {
        let faults: Vec<_> = broken
            .par_iter()
            .filter_map(|(id, error)| Some((id, self.input_file_fault(id, error)?)))
            .collect();
        let mut shared = BTreeMap::new();
        for (id, FileFault { file, error }) in faults {
            let key = (file, error.to_string());
            let (_, cases) = shared.entry(key).or_insert((error, Vec::new()));
            cases.push(id.clone());
        }

        let mut findings = Vec::new();
        for ((file, _), (error, cases)) in shared {
            if cases.len() > 1 {
                let subject = Subject { cases, ..subject(&file) };
                findings.push(Finding { subject, fact: Fact::Broken(error) });
            }
        }
        findings
    }

    fn input_file_fault(&self, id: &CaseId, error: &Diagnostic) -> Option<FileFault> {
        self.now.load(id)?.case.ok()?.input_file_fault(error)
    }
}
