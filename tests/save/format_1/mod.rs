//! Saves that the first release wrote: see `README.md`.

mod trees;

use std::fmt::Debug;

use bt_core::Node;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::json;

use self::trees::EveryWord;
use crate::formats::{Format, Outcome};
use crate::world::{Guard, Rest, Walk, World, after, step};
use crate::{log_of, notes, patch, patch_compactly, refusal, versions};

/// The saves in one file, each of which is its length in two bytes and then itself.
fn saves(tree: &str, format: Format) -> Vec<Vec<u8>> {
    let path = format!("{}/tests/save/format_1/{tree}.{format:?}", env!("CARGO_MANIFEST_DIR"));
    let (bytes, mut saves) = (std::fs::read(path).unwrap(), Vec::new());
    let mut rest = &bytes[..];
    while let Some((length, after)) = rest.split_first_chunk() {
        saves.push(after[..u16::from_le_bytes(*length).into()].to_vec());
        rest = &after[u16::from_le_bytes(*length).into()..];
    }
    saves
}

/// rustc compiles the loading of the tree for each format that `read` has.
fn goes_on_from_every_tick<T>(
    name: &str,
    new: &T,
    formats: &[Format],
    read: fn(Format, &[u8]) -> Outcome<T>,
    ticks: usize,
) where
    T: Node<World> + Clone + Debug + PartialEq + Serialize + DeserializeOwned,
{
    for &format in formats {
        let (mut original, mut world, saves) = (new.clone(), World::default(), saves(name, format));
        assert_eq!(saves.len(), ticks);
        for (tick, save) in saves.iter().enumerate() {
            let run = |mut tree: T| {
                let mut world = world.clone();
                ((0..40).map(|_| step(&mut tree, &mut world)).collect::<Vec<_>>(), world)
            };
            let mut loaded: T =
                read(format, save).unwrap_or_else(|it| panic!("{format:?}, tick {tick}: {it}"));
            assert_eq!(notes(&mut loaded), [""; 0]);
            assert_eq!(loaded, original, "{format:?}, tick {tick}");
            // It lacks some parameters, and can be saved again all the same.
            for tree in [patch(&loaded), patch_compactly(&loaded).unwrap(), loaded] {
                assert_eq!(run(tree), run(original.clone()), "{format:?}, tick {tick}");
            }
            step(&mut original, &mut world);
        }
    }
}

#[test]
fn a_tree_of_every_word_goes_on_from_every_tick() {
    let is_recorded = |format: &_| !matches!(format, Format::JavaScript | Format::Toml);
    let formats: Vec<_> = Format::all().filter(is_recorded).collect();
    goes_on_from_every_tick("every-word", &EveryWord::new(2, 2, 2), &formats, Format::read, 48);
}

#[cfg(full)]
#[test]
fn so_does_one_that_is_cut_into_chunks() {
    let read = |format, save: &[u8]| {
        Ok(match format {
            Format::Json => serde_json::from_slice(save)?,
            _ => postcard::from_bytes_exact(save)?,
        })
    };
    goes_on_from_every_tick(
        "large",
        &trees::Large::new(),
        &[Format::Json, Format::Postcard],
        read,
        24,
    );
}

#[test]
fn the_fields_may_come_in_any_order_and_below_a_flattened_parent() {
    #[derive(serde::Deserialize)]
    struct Parent {
        #[serde(flatten)]
        tree: Guard,
    }
    let (tree, save) = (after(13).0, include_str!("guard-1.json"));
    let sorted: serde_json::Value = serde_json::from_str(save).unwrap();
    assert_eq!(serde_json::from_value::<Guard>(sorted).unwrap(), tree);
    assert_eq!(serde_json::from_str::<Parent>(save).unwrap().tree, tree);
    assert_eq!(postcard::from_bytes::<Guard>(include_bytes!("guard-1.postcard")).unwrap(), tree);
}

#[test]
fn a_save_of_another_tree_or_with_an_impossible_state_is_refused() {
    let mut save: serde_json::Value = serde_json::from_str(include_str!("guard-1.json")).unwrap();
    assert!(refusal::<Rest>(save.clone()).starts_with("this save is from a different version"));
    save["state"][0] = json!({"3": null});
    assert!(refusal::<Guard>(save.clone()).ends_with("`alarm` (node 3) is in an impossible state"));
    save["state"] = json!(["idle"]);
    assert_eq!(refusal::<Guard>(save), "this save is damaged: values are missing");
}

#[test]
fn what_is_missing_or_of_another_type_is_named() {
    let save: serde_json::Value = serde_json::from_str(include_str!("guard-1.json")).unwrap();
    for field in ["format", "fingerprint"] {
        let mut save = save.clone();
        save.as_object_mut().unwrap().remove(field);
        assert_eq!(refusal::<Guard>(save), "this save is damaged: it has the wrong fields");
    }
    for (place, value, expected) in [
        ("/state", json!(true), "values of a saved tree"),
        ("/state/0", json!({"running": null}), "a node that can be running"),
    ] {
        let mut save = save.clone();
        *save.pointer_mut(place).unwrap() = value;
        let error = refusal::<Guard>(save);
        assert!(error.ends_with(expected), "{error}");
    }
}

#[test]
fn no_changed_byte_causes_a_panic() {
    let save = include_bytes!("guard-1.postcard");
    let loads = |(place, byte)| {
        let mut save = *save;
        save[place] = byte;
        postcard::from_bytes::<Guard>(&save).is_ok()
    };
    let changes = (0..save.len()).flat_map(|place| (0..32).map(move |byte| (place, byte)));
    assert!((1..save.len() * 32).contains(&changes.filter(|&change| loads(change)).count()));
}

#[test]
fn what_stands_for_a_missing_parameter_keeps_its_name() {
    versions! { Tree(steps: u32): [sequence* < Walk(steps), Walk(steps) >]; }
    let mut save = json!(Tree::new(1));
    save["tree"][0] = json!(format!("{}!", save["tree"][0].as_str().unwrap()));
    save["tree"][1] = json!({"walk_62e5_1": 1, "walk_62e5_2": 2});
    let mut tree: Tree = serde_json::from_value(save).unwrap();
    assert_eq!(log_of(&mut tree, &mut World::default(), 1), ["walk 1", "walk 2"]);
}
