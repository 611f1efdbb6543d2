//! Filling a gradebook changes its marks and nothing else.

use std::fs;

use puzzle_exchange::gradebook::{Adjustments, Filled, Gradebook, Marked};
use puzzle_submissions::{Identity, Student, Submission};

use super::ROOT;

const STUDENTS: [(&str, &str); 3] = [("Ana Li", "101"), ("Bo Chen", "102"), ("Team 1", "103")];
const SHARES: [Option<f64>; 3] = [Some(1.0), Some(0.125), Some(0.0)];

/// `data` is the gradebook. It is filled for a class of each platform.
pub fn gradebook(data: &[u8]) {
    for identity in [Identity::Canvas, Identity::Moodle] {
        let class = STUDENTS.map(|(name, id)| {
            let student = Student {
                name: Some(name.into()),
                id: id.into(),
                late: false,
                identity: identity.clone(),
                attempts: Vec::new(),
                return_address: None,
            };
            Submission { name: name.into(), student: Some(student), ..Submission::default() }
        });
        let Some(untouched) = fill(data, &class, &[None; 3]) else { continue };
        assert_eq!(untouched.file, data, "a gradebook without new marks has changed");

        let first = fill(data, &class, &SHARES).unwrap();
        let again = fill(&first.file, &class, &SHARES).expect("our own gradebook is refused");
        assert_eq!(again.file, first.file, "the marks are not where they were put");
        assert_eq!(again.marks, first.marks);
    }
}

fn fill(file: &[u8], class: &[Submission], shares: &[Option<f64>]) -> Option<Filled> {
    let path = ROOT.path().join("gradebook.csv");
    fs::write(&path, file).unwrap();
    let mut gradebook = Gradebook::read(&path, None, class).ok()?;
    gradebook.replaces_marks = true;
    let class = Vec::from_iter(shares.iter().map(|&judged| Marked { judged, ..Marked::default() }));
    Some(gradebook.fill(&class, 1.0, None, &Adjustments::default()))
}
