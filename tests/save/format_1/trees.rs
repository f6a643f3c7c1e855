//! The trees that the saves in this folder are of. They must not change.

use std::time::Duration;

use bt_core::{Node, Utility, Wait, Weighted, bt};
use serde::{Deserialize, Serialize};

use crate::world::{Every, Rest, Walk, World, alarm, listen, note};

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Either<N: Node<World>>(action: N) for World: force_success < action >
}

bt! {
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct EveryWord(steps: u32, rounds: u32, period: u8) for World:
    reactive_fallback <
        sequence* < alarm, cooldown(Duration::from_secs(20)) < |_| Walk(2) > >,
        checkpoint_sequence <
            once < note >,
            repeat(rounds) < fallback* < force_failure < |_| Walk(steps) >, Rest::new(u64::from(rounds)) > >,
            parallel(success = 2) < timeout(Duration::from_secs(3)) < listen >, |_| Rest::new(3), Every(period) < |_| Walk(2) > >,
            force_success < finally < join < retry(2) < listen >, |_| Walk(3) >, note > >,
            match*(|world| world.now.as_secs() % 2) < 0 => |_| Walk(2), _ => note >,
            reactive_match(alarm) < true => note, false => Wait(Duration::from_secs(2)) >,
            race < retry < invert < note > >, repeat < note >, repeat(|_| 3) < note > >,
            if* < alarm, note, reactive_if < alarm, note, Either::<Walk>::new(Walk(2)) > >,
            reactive_sequence < invert < alarm >, Utility(|_| [0.0, 1.0]) < note, |_| Walk(2) > >,
            Weighted([0, 1]) < note, |_| Walk(2) >,
        >,
    >
}

#[cfg(full)]
bt! {
    /// Large enough to be cut into chunks.
    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    pub struct Large for World:
    reactive_fallback <
        sequence* < alarm, |_| Walk(2) >,
        checkpoint_sequence <
            note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
            |_| Walk(3),
            note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
            |_| Walk(3),
            note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
            |_| Walk(3),
            note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
            |_| Walk(3),
            note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
            |_| Walk(3),
            sequence* <
                note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
                note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
                repeat(2) < |_| Walk(2) >,
                note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
                note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note, note,
                repeat(2) < |_| Walk(2) >,
            >,
        >,
    >
}
