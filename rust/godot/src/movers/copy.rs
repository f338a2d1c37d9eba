//! A mover as plain data, for the route finder's copy of a level.

use glam::Affine3A;
use godot::builtin::Transform3D;
use godot::classes::CollisionObject3D;
use lightfoot_core::bounded::Delta;
use lightfoot_core::collision::Backend;
use lightfoot_core::geometry::Collider;
use lightfoot_core::movement::bridge::{Mover, Setup, Stance, World};

use super::any_mover::{AnyMover, of_any_class};
use super::collision::{adopt_writes, restore, with_ready_collider};
use crate::physics::ColliderKind;
use crate::physics::forms::part_of;
use crate::support::{ToGlam, ToGodotType, is_in_tree};

impl AnyMover {
    /// It is in the tree, as for all of these.
    pub fn copy(&mut self) -> Mover {
        of_any_class!(self, this => adopt_writes(&mut *this.bind_mut()));
        let node = self.as_node_3d();
        let (state, model, list) = self.with_motor(|motor| {
            (
                motor.state,
                motor.facing_node.get().cloned(),
                motor.abilities.find(&node),
            )
        });
        let transform = node.get_global_transform();
        Mover {
            state,
            position: transform.origin.glam(),
            basis: transform.basis.glam(),
            model: model
                .filter(|it| is_in_tree(it) && *it != node)
                .map(|it| it.get_global_basis().glam()),
            abilities: list.map_or_else(Vec::new, |it| it.copy()),
        }
    }

    /// Puts it where `copy` is, and in that state. Its abilities stay as they are.
    pub fn place(&mut self, copy: &Mover) {
        let (mut node, model) = (
            self.as_node_3d(),
            self.read_motor(|it| it.facing_node.get().cloned()),
        );
        self.with_motor(|motor| motor.state = copy.state);
        let transform = Transform3D::new(copy.basis.godot(), copy.position.godot());
        of_any_class!(self, this => restore(this, || node.set_global_transform(transform)));
        if let Some((mut model, basis)) = model.filter(is_in_tree).zip(copy.model) {
            model.set_global_basis(basis.godot());
        }
    }

    pub fn copy_body(&mut self, delta: Delta) -> (Setup, Collider) {
        let (node, tuning) = (self.as_node_3d(), self.tuning());
        let (stance, turns) =
            self.read_motor(|motor| (motor.state.stance(), motor.node_to_turn(&node).is_some()));
        let (origin, basis) = (
            node.get_global_position().glam(),
            node.get_global_basis().glam(),
        );
        let (rules, hull, outline, is_round) = of_any_class!(self, this => with_ready_collider(&mut *this.bind_mut(), |it, rules| {
            it.resize(Stance::Standing);
            let measures = (rules, it.hull(), it.kind.outline(), !it.turn(basis));
            it.resize(stance);
            measures
        }));
        let shapes = outline.shapes.iter();
        let parts = shapes.filter_map(|(shape, place)| {
            part_of(
                shape.get_rid(),
                Affine3A::from_translation(-origin) * place.glam(),
            )
        });
        (
            Setup {
                tuning,
                rules,
                delta,
                turns,
            },
            Collider {
                parts: parts.collect(),
                basis,
                hull,
                is_round,
            },
        )
    }

    pub fn carrying_layers(&mut self) -> u32 {
        of_any_class!(self, this => with_ready_collider(&mut *this.bind_mut(), |it, _| it.kind.carrying_layers()))
    }

    /// Whether it shoves the rigid bodies that it walks into.
    pub fn pushes(&self) -> bool {
        self.as_node_3d()
            .get("push_force")
            .try_to::<f64>()
            .is_ok_and(|it| it > 0.0)
    }

    /// For good: it makes no more steps, and nothing meets it.
    pub fn withdraw(&mut self) {
        self.with_motor(|motor| motor.is_withdrawn = true);
        let node = self.as_node_3d();
        let below = node
            .find_children_ex("*")
            .type_("CollisionObject3D")
            .owned(false)
            .done();
        let objects = below.iter_shared().chain([node.upcast()]);
        for mut object in objects.filter_map(|it| it.try_cast::<CollisionObject3D>().ok()) {
            object.set_collision_layer(0);
        }
    }
}
