//! The nodes of one machine that become jumps, and the ways into them.

use std::ops::Range;

use super::block::{Action, Label, PartId, Target};
use crate::syntax::{Decorator, Number, Shape};

/// A node, with the machine's parts as its leaves.
pub struct Flow {
    pub shape: Shape,
    /// For a chunk, the number of its first node.
    pub node: Number,
    pub parts: Range<PartId>,
    pub children: Vec<Flow>,
    /// The last of those parts, which drop the values that end with this node.
    pub ends: Range<PartId>,
}

/// Where `flow` starts afresh.
pub fn start(flow: &Flow) -> Target {
    Target::Block(first_block(flow))
}

fn first_block(flow: &Flow) -> Label {
    match flow.shape {
        Shape::Part | Shape::Branch(_) | Shape::Focus => Label::Tick(flow.parts.start),
        Shape::Decorator(_) | Shape::Checkpoint | Shape::Finally | Shape::Preempt => {
            Label::Enter(flow.node)
        }
        Shape::Chain(..) | Shape::If(_) | Shape::Map(..) => first_block(&flow.children[0]),
    }
}

/// Where a node goes to tick `child`, in which a part may be running.
pub fn reentry(child: &Flow) -> Target {
    match dispatch(child) {
        Action::Dispatch { arms, .. } if arms.is_empty() => start(child),
        _ => Target::Block(Label::Resume(child.parts.start)),
    }
}

/// The `match` on the index that resumes `flow`.
pub fn dispatch(flow: &Flow) -> Action {
    let otherwise = first_block(flow);
    let mut arms = Vec::<(Label, Vec<PartId>)>::new();
    for running in flow.parts.clone() {
        if let Some(label) = resumes_at(flow, running).filter(|&label| label != otherwise) {
            match arms.iter_mut().rfind(|arm| arm.0 == label) {
                Some(arm) => arm.1.push(running),
                None => arms.push((label, vec![running])),
            }
        }
    }
    Action::Dispatch { arms, otherwise }
}

/// The block that a tick of `flow` begins with while the index names `running`, if it ever does.
fn resumes_at(flow: &Flow, running: PartId) -> Option<Label> {
    let position = flow.children.partition_point(|child| child.parts.end <= running);
    let child = flow.children.get(position).filter(|child| child.parts.contains(&running));
    match flow.shape {
        Shape::Part | Shape::Branch(_) | Shape::Focus => Some(Label::Tick(running)),
        Shape::Decorator(Decorator::Loop(_)) if child.is_none() => Some(Label::Revisit(flow.node)),
        Shape::Decorator(Decorator::Loop(_) | Decorator::Timeout) => {
            resumes_at(child?, running).and(Some(Label::Revisit(flow.node)))
        }
        shape if shape.is_reactive() && position > 0 => {
            resumes_at(child?, running).and(Some(first_block(flow)))
        }
        _ => resumes_at(child?, running),
    }
}
