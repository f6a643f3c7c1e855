//! Futures that borrow the context, give a value, or can run only once.

#[path = "../robot.rs"]
mod robot;
use robot::*;

async fn upload(_: &mut Robot) {}

async fn measure() -> u32 {
    7
}

fn report(_: &Robot) -> impl Future<Output = ()> {
    async {}
}

fn main() {
    run(bt! { sequence* < beep, upload > });
    run(bt! { sequence* < report, beep > });
    run(bt! { sequence* < beep, |_| measure() > });
    run(bt! { sequence* < beep, measure() > });
}
