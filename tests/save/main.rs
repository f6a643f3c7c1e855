//! Saving a named tree in mid-run, and loading it into the same tree or a patched one.

mod children;
mod clock;
mod damage;
mod edits;
mod format_1;
mod formats;
mod futures;
mod round_trips;
mod tuning;
mod world;

use bt_core::{Node, save};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use self::world::World;

/// Declares trees over [`World`] that can be saved, each under the name `Tree`.
macro_rules! versions {
    ($($name:ident $(($($params:tt)*))?: [$($tree:tt)*];)*) => {$(
        bt_core::bt! {
            #[derive(serde::Serialize, serde::Deserialize)]
            #[serde(rename = "Tree")]
            struct $name $(($($params)*))? for crate::world::World: $($tree)*
        }
    )*};
}

use versions;

/// Loads a save of `old`, by way of JSON.
fn patch<T: DeserializeOwned>(old: &impl Serialize) -> T {
    serde_json::from_slice(&serde_json::to_vec(old).unwrap()).unwrap()
}

/// The same by way of postcard.
fn patch_compactly<T: DeserializeOwned>(old: &impl Serialize) -> Option<T> {
    postcard::from_bytes(&postcard::to_vec(old).unwrap()).ok()
}

fn refusal<T: DeserializeOwned>(save: Value) -> String {
    serde_json::from_value::<T>(save).err().expect("the save is refused").to_string()
}

/// What the load has done: each node that restarts, with a `!` if it has lost a clean-up.
fn notes(tree: &mut (impl Node<World> + DeserializeOwned)) -> Vec<String> {
    let mut notes = Vec::new();
    save::report(tree, |note| {
        notes.push(format!("{}{}", note.node, if note.lost_clean_up { "!" } else { "" }));
    });
    notes
}

/// Ticks so often, and gives what the leaves have logged.
fn log_of(tree: &mut impl Node<World>, world: &mut World, ticks: usize) -> Vec<String> {
    for _ in 0..ticks {
        tree.tick(world);
    }
    std::mem::take(&mut world.log)
}

fn ticked<T: Node<World>>(mut tree: T, ticks: usize) -> T {
    log_of(&mut tree, &mut World::default(), ticks);
    tree
}

/// The marks in the save of a tree.
fn marks(tree: &impl Serialize) -> Value {
    json!(tree)["tree"][2].take()
}
