//! What `--cache` keeps, and under which keys.

mod builds;
mod key;
mod store;
mod stored_build;

pub use self::builds::BuildCache;
pub use self::key::{Key, KeyMaker};
pub use self::store::Cache;
