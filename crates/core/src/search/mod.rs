//! The cheapest way through any space of states.
//!
//! | Search | For |
//! |---|---|
//! | [`cheapest_path`] | States of any type, up to [`MAX_STATES`]. Ties go by the order of moves. |
//! | [`NumberedSearch`] | States that can be numbered, as many as fit in memory. Far faster. |

pub(crate) mod first_path;
mod hashed;
mod numbered;
mod queue;

pub use self::first_path::{Move, Path};
pub use self::hashed::{MAX_STATES, cheapest_path};
pub use self::numbered::{Exits, Found, NumberedSearch};
