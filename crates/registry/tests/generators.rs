//! Users store seeds, so what a released family generates must never change.

use puzzle_core::host::Plugin;

/// Released families, each with a digest of what it generates. Add lines; never edit one.
const RELEASED: &str = include_str!("generators.txt");
const SIZES: [u64; 12] = [1, 2, 3, 4, 5, 8, 9, 10, 16, 33, 64, 101];
const SEEDS: [u64; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1 << 40, u64::MAX];

fn generate(variant: &dyn Plugin, family: &str, size: u64, seed: u64) -> String {
    variant.generate(family, size, seed).unwrap().into_string().unwrap()
}

#[test]
fn released_families_give_the_same_bytes() {
    let variants = puzzle_registry::variants();
    let digest = |line: &str| {
        let [name, family, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let variant = variants.iter().map(|v| v.plugin()).find(|v| v.info().name == name).unwrap();
        let inputs =
            SIZES.iter().flat_map(|&size| SEEDS.map(|seed| generate(variant, family, size, seed)));
        let fnv =
            inputs.flat_map(String::into_bytes).fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
            });
        format!("{name} {family} {fnv:016x}\n")
    };
    assert_eq!(RELEASED.lines().map(digest).collect::<String>(), RELEASED);
}

#[test]
fn size_is_the_longest_side_and_mouse_is_square() {
    let (mouse, frog) = (puzzle_mouse::variant(), puzzle_frog::variant());
    for family in &frog.plugin().info().families {
        for (size, seed) in SIZES.into_iter().flat_map(|size| SEEDS.map(|seed| (size, seed))) {
            let input = generate(frog.plugin(), family, size, seed);
            let sides = input.split(' ').take(2).map(|side| side.parse::<u64>().unwrap());
            assert_eq!(sides.max(), Some(size), "{family} {seed}");
            assert!(generate(mouse.plugin(), family, size, seed).starts_with(&format!("{size}\n")));
        }
    }
}
