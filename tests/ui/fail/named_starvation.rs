//! Named trees get the same checks.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Starved for Robot: reactive_fallback < dock as Drive, scan > }
bt! { struct Slow for Robot: #[ensure(scan never_with dock)] race < finally < beep, scan >, dock as Drive > }

fn main() {
    run(Starved::new());
    run(Slow::new());
}
