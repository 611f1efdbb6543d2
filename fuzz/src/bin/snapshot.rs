#![no_main]

// The same bytes are the snapshot of a case of each variant.
libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    puzzle_fuzz::root(&[
        ("problems/f.toml", include_bytes!("../../../problems/styles/frog-compact.toml")),
        ("problems/m.toml", b"variant = 'mouse'\ninput = '3 1 1 3 3 ... .#. ...'"),
        (
            "problems/u.toml",
            b"variant = 'micromouse'\ngenerate = { family = 'loops', size = 3, seed = 1 }",
        ),
        ("expected/f.snap", data),
        ("expected/m.snap", data),
        ("expected/u.snap", data),
    ]);
});
