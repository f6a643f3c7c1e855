//! Tasks in which a word that remembers is started more than once.

use crate::robot::*;

#[test]
fn compile_and_tick() {
    let pause = Duration::from_secs(1);
    run(bt! { for Robot: |_| bt! { repeat < sequence* < once < beep >, scan > > } });
    run(bt! { for Robot: |_| bt! { retry(3) < checkpoint_sequence < scan, dock > > } });
    run(
        bt! { for Robot: move |_| bt! { reactive_fallback < force_failure < cooldown(pause) < beep > >, scan > } },
    );
    run(bt! { for Robot: |_| bt! { reactive_sequence < once < dock >, scan > } });
    run(bt! { for Robot:
        |_| bt! { reactive_fallback < sequence* < battery_ok, dock >, checkpoint_sequence < scan, dock > > }
    });
    run(bt! { for Robot: #[allow(lost_memory)] |_| bt! { once < beep > } });
    run(bt! { for Robot: |_| bt! { #[allow(lost_memory)] once < beep > } });
}
