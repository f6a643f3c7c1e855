//! What the checks refuse, and the words of their errors.

use super::table::Guarantee;
use super::text::Text;
use crate::inspect::source::{Number, Source};

/// A node of any tree.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub source: &'static Source,
    pub node: Number,
}

/// A node of the tree that is being checked, or one in the subtree that it holds.
#[derive(Clone, Copy)]
pub(super) struct Culprit {
    pub outer: Place,
    pub inner: Option<Place>,
    pub cause: Cause,
}

/// What a [`Culprit`] is, as far as the words of its error differ.
#[derive(Clone, Copy)]
pub(super) enum Cause {
    Task,
    Slot,
    Child,
    /// What a template makes of its parameters.
    Tuned,
    Preempts,
    Focus,
    Other,
}

#[derive(Clone, Copy)]
pub(super) enum Fault {
    Starves(Culprit),
    HaltsLate(Culprit),
    LosesMemory(Culprit),
    Breaks(&'static Guarantee, Breach),
}

/// How a guarantee fails beyond what the macro can see.
#[derive(Clone, Copy)]
pub(super) enum Breach {
    /// No subtree has one of its names either, and no template guards it. This is the whole message.
    Missing(&'static str),
    /// The macro's message, for a subject in a child of this template, which does not guard it either.
    Undischarged(&'static str, Place),
    Unguarded(Culprit),
    InCleanUp(Culprit),
    Together(Culprit, Culprit),
    /// The first does not wait for the stop of the second.
    Overtakes(Culprit, Culprit),
    /// Its stop may hold up this node above it.
    Lingers(Culprit, Place),
    SlowCleanUp(Culprit),
    Slot(Culprit),
    /// A subtree proves it of the second of these paths, and this tree of the first.
    OtherCondition(Culprit, [&'static str; 2]),
    /// The proof took a user's node for the library's of the same name.
    Namesake(Culprit),
}

/// One error.
#[derive(Clone, Copy)]
pub struct Finding {
    /// The number of the node that it is shown at. The guarantees are numbered after the nodes.
    pub at: usize,
    pub(super) fault: Fault,
}

impl Finding {
    /// How many are reported for one tree at a time. Each costs every tree a constant.
    pub const MOST: usize = 4;
}

/// A few errors of a tree, in the order of writing, and at most one at each node.
#[derive(Clone, Copy)]
pub struct Findings(pub [Option<Finding>; Finding::MOST]);

impl Findings {
    pub(super) const fn none() -> Self {
        Self([None; Finding::MOST])
    }

    pub(super) const fn is_full(&self) -> bool {
        self.0[Finding::MOST - 1].is_some()
    }

    pub(super) const fn add(&mut self, at: usize, fault: Fault) {
        let (mut next, mut position) = (Finding { at, fault }, 0);
        while position < Finding::MOST {
            match &mut self.0[position] {
                Some(known) if known.at == next.at => return,
                Some(known) if known.at > next.at => core::mem::swap(known, &mut next),
                Some(_) => {}
                free => return *free = Some(next),
            }
            position += 1;
        }
    }
}

impl Culprit {
    pub const fn new(place: Place, cause: Cause) -> Self {
        Self { outer: place, inner: None, cause }
    }

    /// The same, as the tree sees it that holds this one in the leaf at `holder`.
    pub const fn held_by(self, holder: Place) -> Self {
        let inner = if self.inner.is_some() { self.inner } else { Some(self.outer) };
        Self { outer: holder, inner, ..self }
    }

    pub const fn at(self) -> usize {
        self.outer.node as usize
    }
}

/// Makes `finding` an error at the caller's tokens.
///
/// # Panics
///
/// Always, which stops the evaluation of the caller's constant.
#[track_caller]
pub const fn refuse(finding: Finding) {
    let text = &mut Text::new();
    match finding.fault {
        Fault::Starves(culprit) => starvation(text, culprit),
        Fault::HaltsLate(culprit) => late_halt(text, culprit),
        Fault::LosesMemory(culprit) => lost_memory(text, culprit),
        Fault::Breaks(guarantee, breach) => broken(text, guarantee, breach),
    }
    panic!("{}", text.as_str());
}

/// Writes `` `leaf` `` or `` `leaf` (file:line) in `subtree` ``.
const fn name(text: &mut Text, culprit: Culprit) -> &mut Text {
    if let Some(Place { source, node }) = culprit.inner {
        let row = &source.rows[node as usize - 1];
        text.code(row.0).add(" (").add(source.file).add(":").number(row.2).add(") in ");
    }
    text.code(culprit.outer.source.rows[culprit.at() - 1].0)
}

const fn starvation(text: &mut Text, culprit: Culprit) {
    name(text.add("starvation: "), culprit)
        .add(match culprit.cause {
            Cause::Task => " starts a task on every tick",
            Cause::Preempts => " is entered on every tick",
            Cause::Focus => " has a task, a `finally` or a `preempt` in it, and so displaces whenever it is entered",
            _ => " cannot move on within one tick",
        })
        .add(", which halts the later child that is running")
        .add("\na reactive node comes back to its earlier children on every tick, and finds no other way past this one")
        .add("\nto do it once, use `sequence*` or `fallback*`, or wrap it in `once`; to do both at a time, use `parallel` or `race`")
        .add("\nto do it only when needed, put a condition first: `fallback* < is_done, task >` in a `reactive_sequence`, `sequence* < is_needed, task >` in a `reactive_fallback`")
        .add("\nif this is what you want, write `#[allow(starvation)]` in front of the reactive node");
}

const fn late_halt(text: &mut Text, culprit: Culprit) {
    if let Cause::Focus = culprit.cause {
        name(text.add("late halt: a command in "), culprit)
            .add(" is called before the later child that it displaces is halted, so that halt can undo it")
            .add("\nput the `focus` in `preempt < … >`, which halts first, behind its condition")
            .add("\nif you want this order, write `#[allow(late_halt)]` in front of it or of a node above");
        return;
    }
    name(text.add("late halt: "), culprit)
        .add(if let Cause::Slot = culprit.cause { " may hold a node that" } else { "" })
        .add(" is ticked before the later child that it displaces is halted, so that halt can undo what it has just commanded")
        .add("\nif it is an action, make it a task, which starts after the halt: write `|_|` in front of it, as in `|_| Drive(5)`")
        .add("\nto keep its fields from one run to the next, put it in `preempt < … >`, which halts first too")
        .add("\nif it is only a check, or you want this order, write `#[allow(late_halt)]` in front of it or of a node above");
}

const fn lost_memory(text: &mut Text, culprit: Culprit) {
    if let Cause::Tuned = culprit.cause {
        name(text.add("lost memory: "), culprit)
            .add(" is made of a value, and so anew at each start, without what it remembers")
            .add("\nwrite those nodes in place; if it need not remember, write `#[allow(lost_memory)]` here");
        return;
    }
    name(text.add("lost memory: "), culprit)
        .add(" can never take effect, since a task is dropped when it ends, with all that it remembers")
        .add("\nwrite its nodes in this `bt!`; or place the subtree with no closure around it and no value among its arguments, and let its leaves read the context")
        .add("\nor move that word out of the subtree, and put it around the task")
        .add("\nif it need not remember, write `#[allow(lost_memory)]` in front of the task");
}

const fn broken(text: &mut Text, guarantee: &Guarantee, breach: Breach) {
    let mut object = Text::new();
    object.add(if guarantee.is_negated { "!" } else { "" }).add(guarantee.names[1]);
    let (subject, object) = (guarantee.names[0], object.as_str());
    if let Breach::Missing(message) | Breach::Undischarged(message, _) = breach {
        text.add(message);
    } else {
        text.add("`").add(guarantee.text).add("` cannot be proved: ");
    }
    let or_prove_it = match breach {
        Breach::Missing(_) => false,
        Breach::Undischarged(_, Place { source, node }) => {
            text.add("\nif ").code(source.rows[node as usize - 1].0).add(" checks the condition, ");
            text.add("write this guarantee in its own `bt!` too, with its name for the child in place of ").code(subject);
            false
        }
        Breach::Unguarded(culprit) => {
            name(text, culprit).add(" counts as ").code(subject);
            text.add(", and that subtree can be ticked without ").code(object);
            text.add("\nto see how, write the guarantee with the subtree's name in place of ")
                .code(subject);
            text.add("\nput the subtree behind that condition");
            true
        }
        Breach::InCleanUp(culprit) => {
            name(text, culprit).add(" counts as ").code(subject);
            text.add(", and is in a clean-up, which a halt runs without ").code(object);
            text.add("\ncheck the condition in the clean-up too");
            if culprit.inner.is_some() {
                text.add(", and write the same `#[ensure(…)]` on the subtree");
            }
            false
        }
        Breach::Together(one, other) => {
            name(name(text, one).add(" can be running together with "), other);
            text.add("\nrun one after the other, as in `sequence*`, and not side by side");
            false
        }
        Breach::Overtakes(eager, stopping) => {
            name(name(text, eager).add(" can be running while "), stopping);
            text.add(" is still stopping");
            text.add("\nin front of a later child of a reactive node, it is ticked without waiting for a stop");
            text.add("\nput the leaf in `preempt < … >`, behind its condition, or make it a task: both halt first, and then wait");
            false
        }
        Breach::Lingers(culprit, Place { source, node }) => {
            name(text, culprit).add(" may make a stop take time, and ");
            text.code(source.rows[node as usize - 1].0).add(" above it then waits without asking ");
            text.code(guarantee.names[1])
                .add("\ncheck the condition after that node, in a reactive one with ");
            text.code(subject).add(", or inside the clean-up if ").code(subject).add(" is in one");
            false
        }
        Breach::SlowCleanUp(culprit) => {
            name(text, culprit).add(" can be Running in a clean-up, whose later ticks can reach ");
            text.code(subject).add(" without ").code(object);
            text.add("\nin the clean-up, put the two in a reactive node, with the condition first");
            false
        }
        Breach::Slot(culprit) => {
            name(text, culprit).add(match culprit.cause {
                Cause::Child => " is a child, which may be anything\nwrite the guarantee where this tree is used",
                _ => " is a slot, which may hold anything\nplace a subtree there without a box or reference",
            });
            if !matches!(guarantee.relation, super::Relation::NeverWith) {
                text.add(", or put it behind ").code(object);
            }
            text.add("\nto answer for it yourself, write `#[allow(unproved)]` in front of it");
            false
        }
        Breach::OtherCondition(culprit, [ours, theirs]) => {
            name(text, culprit).add(" has that guarantee for ").code(theirs);
            text.add(", which may not be ").code(ours);
            text.add("\nif the two are one condition, write the same path in both trees");
            false
        }
        Breach::Namesake(culprit) => {
            name(text, culprit).add(" is spelled as the library's node, and is another");
            text.add("\nimport it under a name of its own");
            false
        }
    };
    if or_prove_it {
        text.add(", or, if it checks the condition itself, write `#[ensure(")
            .add(guarantee.text)
            .add(")]` on it too");
        if let Some(message) = guarantee.missing[1] {
            text.add("\noutside the subtrees, ").add(message);
        }
    }
}
