//! The fast path over land, for any number of queries on one map.
//!
//! Routes are found by [`jump`], which needs next to no preparation. A map that is asked for many
//! lengths measures [`landmarks`] on a [`graph`] of its corners, to guide that search better.

mod corners;
mod graph;
mod jump;
mod landmarks;
mod length;
mod lines;
mod map;
mod point;
mod query;
mod route;
#[cfg(test)]
mod tests;

pub use self::length::Length;
pub use self::map::Map;
pub use self::route::route_through;
