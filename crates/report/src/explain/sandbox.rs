//! What a sandbox could not enforce.

use puzzle_runner::Gap;

/// A sentence, unless everything is enforced.
pub fn not_enforced(gaps: &[Gap]) -> Option<String> {
    if gaps.is_empty() {
        return None;
    }
    let deeds: Vec<_> = gaps.iter().map(|&gap| deed(gap)).collect();
    Some(format!("on this system, the sandbox cannot keep a program from {}", deeds.join("; ")))
}

fn deed(gap: Gap) -> &'static str {
    match gap {
        Gap::Files => "reading, writing and running your files, the answers among them",
        Gap::Truncation => "emptying your files",
        Gap::Modes => "changing the modes and times of your files",
        Gap::Network => "using the network",
        Gap::Processes => "disturbing other processes",
        Gap::SharedMemory => "leaving shared memory behind",
        Gap::Forking => "forking faster than it is killed",
    }
}
