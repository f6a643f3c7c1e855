//! Where the children of a named tree cannot stand, and uses that do not fit it.

#[path = "../robot.rs"]
mod robot;
use robot::*;

bt! { struct Unused < action > for Robot: sequence* < battery_ok, beep > }
bt! { struct Twice < action > for Robot: fallback* < action, sequence* < beep, action > > }
bt! { struct Afterwards < action > for Robot: finally < scan, action > }
bt! { struct Focused < action > for Robot: focus(|r| &mut r.battery) < action > }
bt! { struct Typed(least: u32) < action: impl Node<Robot> > for Robot: action }
bt! { struct Namesakes(action: u32) < action > for Robot: action }
bt! { struct Ranked < action > for Robot: action }

bt! { struct Beeping < action > for Robot: sequence* < beep, action > }
bt! { struct Unproved < action > for Robot: #[ensure(dock only_while battery_ok)] sequence* < action, reactive_sequence < battery_ok, dock as Drive > > }

fn main() {
    run(bt! { Beeping < scan, dock > });
}
