//! Unpacks archives that nobody vouches for.

mod extraction;
mod tar;
mod zip;
mod zip_names;

pub use self::extraction::{Allowance, UnpackError};
pub use self::tar::unpack_tar;
pub use self::zip::{Zip, unpack_zip};
