//! The declarations that are shipped, to start from.

macro_rules! examples {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../examples/declared/variants/", $name, ".toml")))),*]
    };
}

/// Each by its name, in the order of the alphabet.
pub const EXAMPLES: &[(&str, &str)] = examples![
    "abc007-c" "abc184-e" "aoc-2022-12" "aoc-2024-16" "atc001-a" "boj-1194"
    "boj-1261" "boj-14442" "boj-1600" "boj-16933" "boj-1726" "boj-2178"
    "boj-4179" "boj-4485" "boj-4991" "boj-6087" "boj-6593" "boj-7562"
    "boj-7576" "cses-1192" "cses-1193" "cses-1194" "cses-1638" "euler-81"
    "euler-83" "ice" "kattis-grid" "leetcode-1091" "luogu-p1443" "luogu-p1605"
    "luogu-p1825" "poj-1979" "poj-3984" "textbook" "uva-929"
];
