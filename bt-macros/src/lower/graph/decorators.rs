//! The blocks on the way into and out of a word with state, around those of its children.

use super::{Exits, Graph, withholding, withholdings};
use crate::lower::block::{Action, Label, PartId, Target};
use crate::lower::flow::{Flow, reentry, start};
use crate::syntax::{Decorator, Outcome};

impl Graph<'_, '_> {
    pub fn decorator(
        &mut self,
        flow: &Flow,
        kind: Decorator,
        exits: Exits,
        displaces: Option<PartId>,
    ) {
        let (node, part, child) = (flow.node, flow.parts.start, &flow.children[0]);
        let exit = |outcome| Target::Block(Label::Exit(node, outcome));
        let inward = match kind {
            Decorator::Once | Decorator::Cooldown | Decorator::Timeout => start(child),
            Decorator::Loop(_) => Target::Block(Label::Revisit(node)),
        };
        let Exits { success, failure } = exits;
        self.push(Label::Enter(node), Action::Enter { part, child: inward, success, failure });
        match kind {
            Decorator::Once | Decorator::Cooldown => self.flow(child, own_exits(flow), displaces),
            Decorator::Timeout => {
                let expired = Target::Block(Label::Leave(node));
                self.push(
                    Label::Revisit(node),
                    Action::CheckTime { part, child: reentry(child), expired },
                );
                self.resume(child);
                self.flow(child, own_exits(flow), displaces);
                let within = self.numbers(child, child);
                self.push(
                    Label::Leave(node),
                    Action::Halt { node, within, next: withholding(flow, Outcome::Failure, exits) },
                );
                self.withhold(flow, own_exits(flow));
            }
            Decorator::Loop(goes_on) => {
                self.push(Label::Revisit(node), Action::BeginRound { part, child: reentry(child) });
                self.resume(child);
                let round = Target::Block(Label::Round(node));
                self.flow(child, Exits::split(goes_on, round, exit(goes_on.opposite())), displaces);
                self.push(
                    Label::Round(node),
                    Action::EndRound { part, displaces, last: exit(goes_on) },
                );
            }
        }
        self.exits(flow, part, exits);
    }

    pub fn checkpoint(&mut self, flow: &Flow, exits: Exits, displaces: Option<PartId>) {
        let (node, part, first) = (flow.node, flow.parts.start, &flow.children[0]);
        let place = |child: &Flow| child.node - first.node;
        let later = flow.children[1..].iter().map(|child| (place(child), start(child))).collect();
        self.push(Label::Enter(node), Action::TakeUp { part, first: start(first), later });
        for (position, child) in flow.children.iter().enumerate() {
            let passed = Label::Pass(node, child.parts.end - 1);
            self.flow(child, Exits { success: Target::Block(passed), ..exits }, displaces);
            let following = flow.children.get(position + 1);
            let (place, next) = following.map_or((0, exits.success), |it| (place(it), start(it)));
            self.push(passed, Action::Advance { part, place, next });
        }
    }

    pub fn finally(&mut self, flow: &Flow, exits: Exits, displaces: Option<PartId>) {
        let (part, body) = (flow.parts.end - 1, &flow.children[0]);
        self.push(
            Label::Enter(flow.node),
            Action::EnterFinally { part, displaces, body: start(body) },
        );
        self.flow(body, own_exits(flow), displaces);
        self.exits(flow, part, withholdings(flow, exits));
        self.withhold(flow, exits);
    }

    pub fn preempt(&mut self, flow: &Flow, exits: Exits, displaces: Option<PartId>) {
        let (node, child) = (flow.node, &flow.children[0]);
        self.push(Label::Enter(node), Action::Preempt { node, displaces, child: start(child) });
        self.flow(child, exits, displaces);
    }

    fn exits(&mut self, flow: &Flow, part: PartId, exits: Exits) {
        for outcome in [Outcome::Failure, Outcome::Success] {
            self.push(
                Label::Exit(flow.node, outcome),
                Action::Exit { part, outcome, next: exits.after(outcome) },
            );
        }
    }
}

pub(super) fn own_exits(flow: &Flow) -> Exits {
    let exit = |outcome| Target::Block(Label::Exit(flow.node, outcome));
    Exits { success: exit(Outcome::Success), failure: exit(Outcome::Failure) }
}
