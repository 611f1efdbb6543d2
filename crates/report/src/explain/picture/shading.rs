//! The distances or the regions in a picture's window.

use puzzle_base::text::Inert;
use puzzle_core::grid::Cell;
use puzzle_core::host::Scene;

/// How many colours a scale has, and labels too.
pub const TINTS: usize = 6;

#[derive(Debug)]
pub struct Shading {
    pub name: Inert,
    /// The window, row by row.
    numbers: Vec<Option<u32>>,
    pub are_labels: bool,
    span: [u32; 2],
}

impl Shading {
    pub fn of(scene: &Scene, window: impl Iterator<Item = Cell>) -> Option<Self> {
        let shades = scene.shades.as_ref()?;
        let number = |cell: Cell| shades.numbers[cell.row * scene.cells.cols() + cell.col];
        let numbers = Vec::from_iter(window.map(number));
        let span = [*numbers.iter().flatten().min()?, *numbers.iter().flatten().max()?];
        Some(Self { name: Inert::line(&shades.name), numbers, are_labels: shades.are_labels, span })
    }

    pub fn number(&self, index: usize) -> Option<u32> {
        self.numbers[index]
    }

    /// Below [`TINTS`].
    pub fn tint(&self, index: usize) -> Option<usize> {
        let [number, least, most] =
            [self.number(index)?, self.span[0], self.span[1]].map(u64::from);
        let tints = TINTS as u64;
        let on_scale = (number - least) * tints / (most - least + 1);
        Some(if self.are_labels { number % tints } else { on_scale } as usize)
    }
}
