//! Clean-ups that are instant, and that take time.

use crate::robot::*;

#[test]
fn compile_and_tick() {
    run(bt! { finally < dock, if* < battery_ok, beep, force_success < |r| r.battery > 0 > > > });
    run(bt! { finally < finally < scan, beep >, once < beep > > });
    run(bt! { finally < scan, sequence* < beep, dock > > });
    run(bt! { finally < scan, retry(3) < battery_ok > > });
}
