//! From a violation to an error that a person can act on.

pub mod fix;
pub mod report;
