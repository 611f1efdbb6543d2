//! What has become of one case and its snapshot.

use std::borrow::Cow;

use puzzle_base::diagnostic::Result;
use puzzle_base::guard::guarded;
use puzzle_base::text::comparable;
use puzzle_course::CaseId;
use puzzle_course::answer::{Change, ChangeClass, OldInput, Output};
use puzzle_course::snapshots::Kind;

use super::difference::{Class, Difference, Evidence, find_defect};
use super::finding::{Fact, Finding, Mismatch, Subject, Versions};
use super::history::{History, loaded, puzzle};
use super::question::{Origin, Question};
use super::sides::Diff;
use crate::JudgeCase;

pub struct CaseReview {
    /// `None` if the snapshot holds the same output on both sides.
    pub difference: Option<(Difference, Evidence)>,
    /// Why `grade` would fail it, unless the difference says so.
    pub fault: Option<Finding>,
    pub edit: Option<Finding>,
}

impl Diff<'_> {
    pub fn review(&self, id: &CaseId) -> Result<CaseReview> {
        let former_id = self.former_ids.get(id);
        let old_id = former_id.unwrap_or(id);
        let mut history = History {
            old_case: self.old_case(old_id),
            new_case: self.now.load(id),
            old_snapshot: self.old_snapshot(old_id)?,
            new_snapshot: self.store.read(Kind::Accepted, id),
            question: Question::Same,
        };
        if self.reached.contains(id) {
            history.question = match history.cases() {
                Some(Versions { old, new }) => Question::between(old, new),
                None if self.input_changed(id) => Question::OtherInput,
                None => Question::Same,
            };
        }
        let described = loaded(&history.new_case).or(loaded(&history.old_case));
        let file = history.new_case.as_ref().map(|case| case.entry.file.clone());
        let subject = Subject {
            id: id.clone(),
            file: file.unwrap_or_else(|| Kind::Accepted.file(id)),
            description: described.and_then(|case| case.description.clone()),
            renamed_from: former_id.cloned(),
            question: Some(history.question),
            cases: Vec::new(),
        };

        let difference = self.difference(&subject, &history)?;
        let class = difference.as_ref().map(|(difference, _)| difference.class);
        let finding = |fact| Finding { subject: subject.clone(), fact };
        let fault = guarded(|| self.fault(id, &history, class));
        let fault = fault.unwrap_or_else(|error| Some(Fact::Broken(error))).map(finding);
        let edit = self.edit(id, &history).map(|edit| finding(Fact::Edited(Box::new(edit))));
        Ok(CaseReview { difference, fault, edit })
    }

    /// Snapshots are compared by id, so a renamed case has one that is added and one that is removed.
    fn difference(
        &self,
        subject: &Subject,
        history: &History,
    ) -> Result<Option<(Difference, Evidence)>> {
        let id = &subject.id;
        let by_id = match subject.renamed_from {
            Some(_) => self.old_snapshot(id)?.map(|old| Cow::Owned(old.output)),
            None => history.old_snapshot.as_ref().map(|old| Cow::Borrowed(old.output.as_str())),
        };
        let case = history.new_case.as_ref().map(|new| &new.case);
        let evidence = match (by_id, &history.new_snapshot) {
            (_, Err(damage)) => Evidence::Damaged(damage.clone()),
            (None, Ok(None)) => return Ok(None),
            (Some(_), Ok(None)) => Evidence::Removed { has_case: case.is_some() },
            (Some(old), Ok(Some(new))) if comparable(&old) == comparable(new) => return Ok(None),
            (old, Ok(Some(new))) => {
                let old = old.map(Cow::into_owned);
                // Without a digest, a count that has grown is told as a finding instead.
                let input = match history.has_same_digest() {
                    Some(true) => OldInput::Same,
                    _ => OldInput::Other,
                };
                match Evidence::checked(case, old, new.clone(), input) {
                    sound if sound.class() == Class::Added && history.is_untouched(new) => {
                        Evidence::Moved
                    }
                    evidence => evidence,
                }
            }
        };
        let difference = Difference {
            subject: subject.clone(),
            class: evidence.class(),
            input_changed: self.input_changed(id),
            has_moved: self.new_ids.contains_key(id),
        };
        Ok(Some((difference, evidence)))
    }

    fn input_changed(&self, id: &CaseId) -> bool {
        let [before, now] =
            [self.before, self.now].map(|side| || Origin::of(side.catalog.root, side.entry(id)?));
        self.reached.contains(id) && before() != now()
    }

    /// An error is one of the case. `class` is that of the snapshot's difference.
    fn fault(&self, id: &CaseId, history: &History, class: Option<Class>) -> Result<Option<Fact>> {
        let Some(JudgeCase { case, .. }) = &history.new_case else {
            return Ok(self.is_orphan(id, history)?.then_some(Fact::Orphan));
        };
        let today = Output::of(case.as_ref().map_err(Clone::clone)?)?;
        if class.is_some_and(Class::is_failure) {
            return Ok(None);
        }
        let Ok(Some(snapshot)) = &history.new_snapshot else {
            let had_snapshot = history.old_snapshot.is_some();
            // A case that had none, and asks what it asked, is not this change's doing.
            let is_new = history.question != Question::Same || self.former_ids.contains_key(id);
            return Ok((had_snapshot || is_new).then_some(Fact::Unguarded { had_snapshot }));
        };
        if comparable(snapshot) != comparable(today.text()) {
            let old_case = loaded(&history.old_case).filter(|_| history.question != Question::Same);
            return Ok(Some(Fact::Mismatch(Box::new(Mismatch {
                defect: find_defect(&today, snapshot),
                today,
                snapshot: snapshot.clone(),
                is_untouched: history.is_untouched(snapshot),
                old_puzzle: old_case.and_then(puzzle),
            }))));
        }
        if let (Some(_), Some(old)) = (class, &history.old_snapshot) {
            let input = if history.is_same_question() { OldInput::Same } else { OldInput::Other };
            let change = Change::between(today.puzzle(), &old.output, snapshot, input);
            if change.class() == ChangeClass::Worse {
                let snapshots = Versions { old: old.output.clone(), new: snapshot.clone() };
                return Ok(Some(Fact::Worse { today, snapshots, change }));
            }
        }
        Ok(None)
    }

    /// A snapshot that has yet to follow its case is told of there.
    fn is_orphan(&self, id: &CaseId, history: &History) -> Result<bool> {
        match (&history.new_snapshot, self.new_ids.get(id)) {
            (Ok(None) | Err(_), _) => Ok(false),
            (_, Some(new_id)) => self.store.has(Kind::Accepted, new_id),
            (_, None) => Ok(true),
        }
    }
}
