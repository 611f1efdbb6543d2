//! The texts with which a student can try a visible case again.

use puzzle_base::encoding::decode_lossy;
use puzzle_base::guard::guarded;
use puzzle_base::text::is_treacherous;
use puzzle_core::host::Quantity;
use puzzle_judge::{JudgeCase, Run, Test};

use crate::explain::picture::Picture;

/// Room for a maze of 350 × 350.
const MAX_BYTES: usize = 256 << 10;
/// A larger input is not kept for downloading.
const MAX_WHOLE_BYTES: usize = 16 << 20;

/// What is the same for all who fail a case.
pub struct Exhibit {
    /// Of the whole input.
    pub bytes: usize,
    pub input: Excerpt,
    /// As the program got it.
    pub whole_input: Option<Vec<u8>>,
    pub answer: Excerpt,
    pub quantities: Vec<Quantity>,
    /// The maze with a best route.
    pub picture: Option<Picture>,
}

/// Text to copy. Unlike `Inert` it keeps tabs and `::`, so it is for pages and not for logs.
pub struct Excerpt {
    pub text: String,
    pub is_cut: bool,
    /// Whether characters that cannot be shown stand as escapes.
    pub has_escapes: bool,
}

impl Exhibit {
    pub(super) fn of(case: &JudgeCase) -> Option<Self> {
        let Test { input, reference, .. } = case.test().ok()?;
        let (puzzle, best) = (reference.puzzle(), reference.text());
        let picture = guarded(|| Ok(Picture::of_answer(puzzle, best, Picture::IN_REPORTS)));
        Some(Self {
            bytes: input.len(),
            input: Excerpt::new(&input),
            answer: Excerpt::new(best.as_bytes()),
            quantities: guarded(|| Ok(puzzle.quantities())).unwrap_or_default(),
            picture: picture.ok().flatten(),
            whole_input: (input.len() <= MAX_WHOLE_BYTES).then_some(input),
        })
    }
}

impl Excerpt {
    pub(super) fn of_output(run: &Run) -> Self {
        let excerpt = Self::new(&run.output);
        Self { is_cut: excerpt.is_cut || run.is_abridged, ..excerpt }
    }

    fn new(bytes: &[u8]) -> Self {
        let kept = decode_lossy(&bytes[..bytes.len().min(MAX_BYTES)]).replace("\r\n", "\n");
        let (mut text, mut has_escapes) = (String::new(), false);
        for c in kept.chars() {
            if !matches!(c, '\n' | '\t') && (c.is_control() || is_treacherous(c)) {
                text.extend(c.escape_default());
                has_escapes = true;
            } else {
                text.push(c);
            }
        }
        Self { text, is_cut: bytes.len() > MAX_BYTES, has_escapes }
    }
}
