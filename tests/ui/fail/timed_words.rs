//! Words that ask the context for what it lacks.

#[path = "../robot.rs"]
mod robot;
use bt_core::{Ticks, Wait};
use robot::*;

const PERIOD: std::time::Duration = std::time::Duration::from_secs(1);

bt! { struct Counted for (): retry(delay = Ticks(5)) < |_| true > }

fn main() {
    bt! { for (): rate_limit(PERIOD) < |_| true > };
    bt! { for (): timeout(Ticks(5)) < |_| true > };
    bt! { for (): Wait(Ticks(5)) };
    bt! { for (): random_fallback < |_| true > };
}
