//! Trees among items and variables that bear the names of the library's own.

use ::core::time::Duration as Span;

use crate::{Add, Counter, Ready};

macro_rules! take_names {
    ($($name:ident)*) => {$(
        #[doc = "Not the library's."]
        #[allow(non_camel_case_types)]
        pub struct $name {}
    )*};
}

take_names!(Status Node Tree Machine Context Index Part Frame Control Duration C P M);
take_names!(Option Result Some None Ok Err Box Clone Copy Default Sized Send Fn PhantomData);
take_names!(core std trees bt_core bool u16 usize);

/// Every word, over leaves that add 1, 2, 4 and so on.
macro_rules! every_word {
    ($($header:tt)*) => {
        ::trees::bt! { $($header)* for Counter: sequence* <
            reactive_sequence < Add(1), |c| c.0 += 2, |_| Add(4) >,
            fallback* < force_failure < Add(8) >, reactive_fallback < invert < Add(16) >, |_| true > >,
            checkpoint_sequence < once < Add(32) >, repeat(1) < retry < retry(|c| c.0) < Add(64) > > > >,
            parallel < race < Add(128) >, join < force_success < Add(256) > > >,
            if* < |c| c.0 > 0, reactive_if < |_| true, Add(512) > >,
            match*(|c| c.0) < 0 => |_| false, _ => reactive_match(|_| ()) < () => Add(1024) > >,
            #[ensure(body only_after guard)]
            timeout(Span::MAX) < cooldown(Span::ZERO) < sequence* <
                guard: |_| true,
                finally < pause_while(|_| false) < body: Add(2048) >, |c| c.0 += 4096 >,
            > > >,
            let (step, 1): (u32, u32) = |_| (4096, 1),
            let list: [u32; 1] = await |_| Ready([step]),
            reactive_sequence < let again: u32 = |_| step, for item in list < Add(item + again) > >,
            checkpoint_for item in list < focus(|c| -> &mut u32 { &mut c.0 }) < |count| *count += 4 * item > >,
            reactive_match(|_| -> u32 { 8 * step }) < sum if sum > step => Add(sum), _ => |_| false >,
        > }
    };
}

every_word! {
    /// A named tree of every word.
    #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug, ::core::cmp::PartialEq)]
    pub const struct EveryWord
}

/// An inline tree of every word.
#[must_use]
pub fn every_word() -> impl ::trees::Node<Counter> {
    every_word!()
}

::trees::bt! {
    /// Its parameters have the names of the expansion's variables.
    pub struct Parameters(ctx: u32, params: u32, machine: u32, context: u32, value: u32, f: u32)
    for Counter:
    repeat(value) < sequence* < |c| c.0 += ctx + params + context, Add(machine), |_| Add(f) > >
}

::trees::bt! {
    /// So have its parameters and children.
    #[derive(::core::clone::Clone, ::core::marker::Copy, ::core::fmt::Debug)]
    pub struct Children(settings: u32, new: u32) < children, state > for Counter:
    sequence* < let order: u32 = |_| settings, children, |c| c.0 += order, Add(new), state >
}

/// Its variables have the names of the expansion's.
#[must_use]
pub fn variables() -> impl ::trees::Node<Counter> {
    let (context, value, leaves, frame) = (Add(1), 1, Add(2), 4);
    ::trees::bt! { repeat(value) < sequence* < context, context, leaves, move |_| Add(frame) > > }
}

#[test]
fn every_word_compiles_and_runs() {
    ::core::assert_eq!(crate::count(EveryWord::new()), 65535);
    ::core::assert_eq!(crate::count(every_word()), 65535);
}

#[test]
fn the_names_of_variables_stay_the_users() {
    ::core::assert_eq!(crate::count(Parameters::new(1, 2, 4, 8, 1, 16)), 31);
    ::core::assert_eq!(crate::count(variables()), 8);
    ::core::assert_eq!(crate::count(::trees::bt! { Children(1, 2) < Add(4), Add(8) > }), 15);
}
