//! Users store seeds, so what a released family generates must never change.

use puzzle_core::host::Plugin;

/// Released families, each with a digest of what it generates. Add lines; never edit one.
const RELEASED: &str = include_str!("generators.txt");
const SIZES: [u64; 12] = [1, 2, 3, 4, 5, 8, 9, 10, 16, 33, 64, 101];
const SEEDS: [u64; 12] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 1 << 40, u64::MAX];

fn generate(variant: &Plugin, family: &str, size: u64, seed: u64) -> String {
    variant.generate(family, size, seed).unwrap().into_string().unwrap()
}

/// FNV-1a of all that a family generates. The standard library's hash may change between releases.
fn digest(variant: &Plugin, family: &str) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    for size in SIZES.into_iter().filter(|&size| size <= variant.info().max_size as u64) {
        for seed in SEEDS {
            for byte in generate(variant, family, size, seed).bytes() {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            }
        }
    }
    hash
}

#[test]
fn released_families_give_the_same_bytes() {
    let variants = puzzle_registry::variants();
    let mut found = String::new();
    for line in RELEASED.lines() {
        let [name, family, ..] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
        let variant = variants.iter().find(|variant| variant.plugin().info().name == name).unwrap();
        found += &format!("{name} {family} {:016x}\n", digest(variant.plugin(), family));
    }
    assert_eq!(found, RELEASED);
}

#[test]
fn size_is_the_longest_side_and_mouse_is_square() {
    let (mouse, frog) = (puzzle_mouse::variant(), puzzle_frog::variant());
    for family in &frog.plugin().info().families {
        for size in SIZES {
            for seed in SEEDS {
                let input = generate(frog.plugin(), family, size, seed);
                let sides = input.split(' ').take(2).map(|side| side.parse::<u64>().unwrap());
                assert_eq!(sides.max(), Some(size), "{family} {seed}");
                let input = generate(mouse.plugin(), family, size, seed);
                assert!(input.starts_with(&format!("{size}\n")));
            }
        }
    }
}
