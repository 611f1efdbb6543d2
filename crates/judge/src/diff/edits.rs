//! What was edited in one case.

use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::text::comparable;
use puzzle_course::{Case, CaseId};

use super::finding::{Edit, Versions};
use super::history::{History, loaded, puzzle};
use super::keys::Keys;
use super::question::Question;
use super::sides::Diff;
use crate::JudgeCase;

impl Diff<'_> {
    /// `None` if nothing has changed, or only what it inherits from sets that it was in already.
    pub(super) fn edit(&self, id: &CaseId, history: &History) -> Option<Edit> {
        if !self.reached.contains(id) {
            return None;
        }
        let Some(JudgeCase { entry: old_entry, .. }) = &history.old_case else {
            return self.addition(history.new_case.as_ref()?);
        };
        let Some(JudgeCase { entry, case }) = &history.new_case else {
            // Any other removal is told by its snapshot.
            let is_untold = history.old_snapshot.is_none() && !self.new_ids.contains_key(id);
            return is_untold.then(|| Edit { is_removed_file: true, ..Edit::default() });
        };
        let new = case.as_ref().ok()?;
        let is_renamed = old_entry.id != *id;
        let is_file_edited = !is_renamed && self.changes.has(&entry.file);
        let Some(old) = loaded(&history.old_case) else {
            return is_file_edited.then(|| Edit { was_broken: true, ..Edit::default() });
        };

        let (old_own, new_own) =
            (self.before.own_keys(&old_entry.file), self.now.own_keys(&entry.file));
        let old_keys = self.before.inherited_keys(&old_entry.id).under(&old_own);
        let mut keys = old_keys.changes_to(&self.now.inherited_keys(id).under(&new_own));
        let is_moved = old_entry.id.folder() != id.folder();
        keys.retain(|key| {
            key.name != "input" && (is_moved || old_own.differs_in(&new_own, &key.name))
        });
        let mut edit = Edit { keys, ..Edit::default() };
        if let (Some(old), Some(new)) = (given_answer(old), given_answer(new)) {
            let is_in_keys = edit.keys.iter().any(|key| key.name == "answer");
            edit.has_other_answer = !is_in_keys && comparable(&old) != comparable(&new);
        }
        if history.question == Question::OtherInput {
            edit.inputs = Some(Versions { old: input(old), new: input(new) });
        }
        let has_changed = edit.inputs.is_some() || edit.has_other_answer || !edit.keys.is_empty();
        if has_changed && history.question != Question::Same {
            edit.puzzles = puzzle(old).zip(puzzle(new)).map(|(old, new)| Versions { old, new });
        }
        (has_changed || is_file_edited).then_some(edit)
    }

    /// All that a new case says or inherits, against what would hold if nothing were said.
    fn addition(&self, JudgeCase { entry, case }: &JudgeCase) -> Option<Edit> {
        let new = input(case.as_ref().ok()?);
        let all = self.now.inherited_keys(&entry.id).under(&self.now.own_keys(&entry.file));
        let mut keys = Keys::defaults().changes_to(&all);
        keys.retain(|key| {
            !matches!(&*key.name, "input" | "description") && !key.name.starts_with("bounds.")
        });
        let inputs = Some(Versions { old: String::new(), new });
        Some(Edit { is_new_file: true, keys, inputs, ..Edit::default() })
    }
}

/// Empty if it cannot be read.
fn input(case: &Case) -> String {
    guarded(|| Ok(decode_lossy(&case.input_as_written()?).into_owned())).unwrap_or_default()
}

fn given_answer(case: &Case) -> Option<String> {
    Some(case.given_answer().ok()??.value)
}
