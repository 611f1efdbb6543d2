//! The order in which people expect names, and groups that keep an order.

/// Sorts 2 before 10 and keeps a folder together. Names that differ only in letter case end up
/// side by side.
pub fn natural_key(name: &str) -> Vec<u8> {
    let folded = name.to_lowercase();
    let mut key = Vec::with_capacity(3 * name.len() + 8);
    for run in folded.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            // The length comes first, so that a number of any size compares by its value.
            let zeros = run.iter().take_while(|&&digit| digit == b'0').count();
            let digits = &run[zeros..];
            key.extend([b'0', digits.len().try_into().unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            // `/` sorts before every other character, so `a/z` comes before `a-1`.
            key.extend(run.iter().map(|&byte| if byte == b'/' { 1 } else { byte }));
        }
    }
    for tie_break in [&folded, name] {
        key.push(0);
        key.extend(tie_break.as_bytes());
    }
    key
}

/// The items that share a key, in the order in which the keys first come. No group is empty.
pub fn grouped<T, K: PartialEq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    for item in items {
        match groups.iter_mut().find(|group| key(&group[0]) == key(&item)) {
            Some(group) => group.push(item),
            None => groups.push(vec![item]),
        }
    }
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn natural_order() {
        let huge = "a/99999999999999999999999";
        let sorted = ["a", "a/02", "a/2", "a/10", huge, "a/B", "a/b", "a/c", "a-1", "a1"];
        let mut names = sorted;
        names.reverse();
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, sorted);
    }
}
