//! The lines of stderr that say why a program crashed.
//!
//! Languages put the exception above its stack, below it or in the middle, but all of them indent
//! the stack. With the stacks folded, the exception is near one end.

/// How many lines stay at each end of something long.
#[derive(Clone, Copy)]
struct Ends {
    head: usize,
    tail: usize,
}

const OF_A_STACK: Ends = Ends { head: 3, tail: 3 };
const OF_THE_WHOLE: Ends = Ends { head: 6, tail: 24 };
/// At each end of a long line: an exception may follow debug output that never ended its line.
const CHARS_KEPT: usize = 120;
const GAP: &str = "…";

pub fn excerpt(stderr: &str) -> String {
    let lines: Vec<_> = stderr.lines().filter(|line| !line.trim().is_empty()).collect();
    let mut folded = Vec::new();
    for block in lines.chunk_by(|above, below| is_indented(above) && is_indented(below)) {
        folded.extend(keep_ends(block, OF_A_STACK));
    }
    keep_ends(&folded, OF_THE_WHOLE).into_iter().map(|line| shorten(line) + "\n").collect()
}

fn is_indented(line: &str) -> bool {
    line.starts_with([' ', '\t'])
}

fn keep_ends<'a>(lines: &[&'a str], Ends { head, tail }: Ends) -> Vec<&'a str> {
    if lines.len() <= head + 1 + tail {
        return lines.to_vec();
    }
    [&lines[..head], &[GAP], &lines[lines.len() - tail..]].concat()
}

fn shorten(line: &str) -> String {
    let head_end = line.char_indices().nth(CHARS_KEPT);
    let tail_start = line.char_indices().nth_back(CHARS_KEPT - 1);
    match (head_end, tail_start) {
        (Some((end, _)), Some((start, _))) if end < start => {
            format!("{}{GAP}{}", &line[..end], &line[start..])
        }
        _ => line.to_owned(),
    }
}
