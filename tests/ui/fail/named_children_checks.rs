//! The checks see through a named tree that takes children.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct AsLongAs < test, action > for Robot: reactive_sequence < test, action > }
bt! { struct Unless < action > for Robot: reactive_fallback < sequence* < battery_ok, Drive(5) >, action > }
bt! { struct Hello(times: u32) for Robot: once < repeat(times) < beep > > }
bt! { struct Greeting(times: u32) < action > for Robot: sequence* < Hello::new(times), action > }
bt! { struct Provided < test, action > for Robot: #[ensure(action only_while test)] reactive_sequence < test, action > }
bt! { struct Docking < action > for Robot: parallel < dock as Drive, action > }

bt! { struct Starves for Robot: AsLongAs < sequence* < beep, dock as Drive >, scan > }
bt! { struct HaltsLate for Robot: Unless < dock as Drive > }
bt! { struct Forgets for Robot: sequence* < let times: u32 = |r| r.battery, Greeting(times) < scan > > }
bt! { struct Unguarded for Robot: #[ensure(dock only_while battery_ok)] sequence* < Docking < scan > > }
bt! { struct Together for Robot: #[ensure(dock never_with scan)] sequence* < Docking < scan > > }
bt! { struct Unsaid for Robot: #[ensure(scan only_while battery_ok)] AsLongAs < battery_ok, scan > }
bt! { struct InCleanUp for Robot: #[ensure(scan only_while battery_ok)] Provided < battery_ok, finally < beep, scan > > }
bt! { struct OtherTest for Robot: #[ensure(scan only_while battery_ok)] sequence* < battery_ok, Provided < beep, scan > > }
bt! { struct Tour(stops: [u32; 2]) < action > for Robot: checkpoint_for _stop in stops < action > }
bt! { struct LosesPlace for Robot: sequence* < let stop: u32 = |r| r.battery, Tour([0, stop]) < scan > > }

fn main() {}
