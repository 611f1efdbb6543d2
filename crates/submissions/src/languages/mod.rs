//! How each language is read, built and run. A new one is a file here, and a line in `table.rs`.

mod c;
mod c_shims;
mod c_source;
mod custom;
mod installing;
mod java;
mod java_source;
mod javascript;
mod language;
mod pascal;
mod precompiled;
mod python;
mod rust;
mod table;
mod tokens;

pub use self::installing::how_to_install;
pub use self::language::{Project, Role, SourceFile, Start};
pub use self::precompiled::Precompiled;
pub use self::table::{
    Language, Languages, is_in_another_language, is_known_source, starts_a_program,
};
