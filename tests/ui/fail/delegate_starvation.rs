use bt_core::{Node, Status, Wait, bt, delegate_node};
use std::time::Duration;

struct Robot;

impl bt_core::Clock for Robot {
    fn now(&self) -> Duration {
        Duration::ZERO
    }
}

bt! { struct Short for Robot: |_| Wait(Duration::from_secs(1)) }
bt! { struct Long for Robot: |_| Wait(Duration::from_secs(9)) }

enum Pause {
    Short(Short),
    Long(Long),
}

impl Node<Robot> for Pause {
    delegate_node!(for Robot: Self::Short(tree) | Self::Long(tree) => tree);
}

bt! { struct Work(pause: Pause) for Robot: reactive_sequence < pause, |_| Status::Running > }

fn main() {
    for pause in [Pause::Short(Short::new()), Pause::Long(Long::new())] {
        Work::new(pause).tick(&mut Robot);
    }
}
