use bt_core::{Node, bt, delegate_node};

struct Npc<'a>(&'a mut u32);

bt! { struct Rest for Npc<'_>: |npc| *npc.0 += 1 }

struct Elided(Rest);

impl Node<Npc<'_>> for Elided {
    delegate_node!(for Npc<'_>: Self(tree) => tree);
}

struct Field(Rest);

impl<'a> Node<Npc<'a>> for Field {
    delegate_node!(for Npc<'a>: self.0);
}

fn main() {}
