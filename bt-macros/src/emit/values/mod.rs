//! The code that binds, stores and reads a tree's values.

mod binders;
mod reading;
mod store;

use proc_macro2::Ident;

pub use self::binders::{Source, checked_arm};
use super::names::local;

/// The variable through which the type of the values goes from closure to closure.
pub fn shape() -> Ident {
    local("shape")
}

/// In a named tree's builder, the parameters together with the values.
pub fn scope() -> Ident {
    local("scope")
}
