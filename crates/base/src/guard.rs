//! Turns a variant's panic into the error of the one case that caused it.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use super::diagnostic::{Diagnostic, Result};

thread_local! {
    static GUARDED: Cell<bool> = const { Cell::new(false) };
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Keeps guarded panics off stderr, and notes where they came from.
pub fn install() {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !GUARDED.get() {
            return default_hook(info);
        }
        let message = info.payload_as_str().unwrap_or("no message");
        LAST_PANIC.set(Some(match info.location() {
            Some(place) => format!("panicked at {place}: {message}"),
            None => format!("panicked: {message}"),
        }));
    }));
}

/// Runs `work`, and gives a panic in it as an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let was_guarded = GUARDED.replace(true);
    // What a panic leaves half done belongs to one case, which is dropped.
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    GUARDED.set(was_guarded);
    match outcome {
        Ok(result) => result,
        Err(_) => Err(Diagnostic::new(LAST_PANIC.take().as_deref().unwrap_or("panicked"))),
    }
}
