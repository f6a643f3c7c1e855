//! The interpreter's side of the comparison.

use bt_model::{Kind, NodeId, State, Status, Tree};

use crate::script::{Command, Script, Step, View};

pub fn run(command: Command, tree: &Tree, state: &mut State, mut script: Script) -> Step {
    let outcome = match command {
        Command::Tick => state.tick(tree, &mut script).map(Some),
        Command::Halt => state.halt(tree, &mut script).map(|()| None),
        Command::Stopping => {
            state.stopping(tree, &mut script).map(|goes_on| goes_on.then_some(Status::Running))
        }
        Command::Reset => state.reset(tree, &mut script).map(|()| None),
    };
    Step { calls: script.calls, outcome }
}

pub fn view(tree: &Tree, state: &State) -> View {
    let mut view = View::default();
    visit(tree, state, 0, None, &mut view);
    view.stopping =
        tree.ids().filter(|&id| is_plain_leaf(tree, id) && state.is_stopping(id)).collect();
    view
}

/// Whether it is a leaf, and not a whole clean-up.
pub fn is_plain_leaf(tree: &Tree, id: NodeId) -> bool {
    tree[id].kind.is_leaf()
        && tree
            .parent(id)
            .is_none_or(|parent| tree[parent].kind != Kind::Finally || id == parent + 1)
}

fn visit(tree: &Tree, state: &State, id: NodeId, parent: Option<NodeId>, view: &mut View) {
    let (running, children) = (state.is_running(id), tree.children(id));
    view.nodes.push((id, parent, running));
    if running && !children.iter().any(|&child| state.is_running(child)) {
        view.paths.push(path(tree, id));
    }
    // A task's subtree exists only while it runs or stops.
    if running && !state.is_unstarted(id) || state.is_stopping(id) || !tree[id].kind.is_task() {
        for child in children {
            visit(tree, state, child, Some(id), view);
        }
    }
}

fn path(tree: &Tree, id: NodeId) -> Vec<(NodeId, usize)> {
    let position = |id| {
        let siblings = tree.parent(id).map_or_default(|parent| tree.children(parent));
        siblings.partition_point(|&sibling| sibling < id)
    };
    let mut path: Vec<_> = tree.upwards(id).map(|id| (id, position(id))).collect();
    path.reverse();
    path
}
