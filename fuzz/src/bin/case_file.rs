#![no_main]

// A `set.toml` and, after a `~`, a case; or a case alone.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // A large generated maze is slow, but no fault.
    let text = String::from_utf8_lossy(data);
    let has_large_number =
        |after: &str| {
            after.as_bytes().windows(3).take(12).any(|three| {
                three.iter().all(u8::is_ascii_alphanumeric) && three[0].is_ascii_digit()
            })
        };
    if !text.split("size").skip(1).any(has_large_number) {
        let mut parts = data.rsplitn(2, |&byte| byte == b'~');
        let [case, set] = [(); 2].map(|()| parts.next().unwrap_or_default());
        puzzle_fuzz::root(&[("problems/a.toml", case), ("problems/set.toml", set)]);
    }
});
