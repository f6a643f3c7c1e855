//! Sound trees that resemble those in `fail/`.

#![allow(clippy::wildcard_imports, reason = "they import as the failing cases do")]

mod children;
mod clean_ups;
mod ensure_proved;
mod ensure_stops;
mod ensure_subtrees;
mod halts_in_time;
mod memory_that_works;
mod spellings;
mod starvation_ways_round;
mod words_as_names;
