//! What `diff` finds in a pull request, each on a real git history.

mod coverage;
mod edits;
mod faults;
mod renames;
mod reports;

use crate::temp_root::TempRoot;

/// A frog maze whose best route, of cost 9, is legal in `FROG` too.
const DEAD_END_WALLED: &str = "4 4 10\n1 0 0 1\n1 1 0 1\n0 1 1 1\n0 0 0 1\n";
/// `FROG` with a wall on its route.
const ROUTE_WALLED: &str = "4 4 10\n1 0 0 1\n1 1 0 1\n0 1 0 1\n0 0 1 1\n";

impl TempRoot {
    /// Records all snapshots and commits, as the base of a pull request.
    fn begin(&self) {
        self.run("grade --accept").exits(0);
        self.commit();
    }

    /// Holds the findings to `expected`, each as "id kind", and the exit statuses and the colour of
    /// the report to what follows from them. Gives all their messages.
    #[track_caller]
    fn finds(&self, expected: &[&str]) -> String {
        let are_all = |kinds: &[&str]| {
            expected.iter().all(|finding| kinds.iter().any(|kind| finding.ends_with(kind)))
        };
        let status = (!are_all(&[" edited", " uncaught"])).into();
        let report = self.run("diff --base HEAD --report json").exits(status).json();
        let (mut found, mut messages) = (Vec::new(), String::new());
        for finding in report["findings"].as_array().unwrap() {
            found.push(format!("{} {}", finding["id"], finding["kind"]).replace('"', ""));
            let message = finding["message"].as_str().unwrap();
            assert!(message.contains("\nNext: "), "{message}");
            messages += &format!("{message}\n");
        }
        assert_eq!(found, expected, "{messages}");
        let is_harmless = are_all(&[" edited"]);
        self.run("diff --base HEAD --strict").exits((!is_harmless).into());
        let outcome = if is_harmless { "diff: passed" } else { "diff: failed" };
        self.run("diff --base HEAD --report markdown").exits(status).says(outcome);
        messages
    }

    fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{text}");
        self.write(path, text.replace(old, new));
    }
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}
