//! Outlines and handles in the 3D editor.

use godot::classes::{
    Camera3D, EditorInterface, EditorNode3DGizmo, EditorNode3DGizmoPlugin, IEditorNode3DGizmoPlugin,
};
use godot::prelude::*;

use super::handle::Handle;
use super::preview::Preview;
use super::style::OUTLINE;

type Gizmo = Option<Gd<EditorNode3DGizmo>>;

#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorNode3DGizmoPlugin)]
pub(super) struct LightfootGizmos {
    base: Base<EditorNode3DGizmoPlugin>,
    before_drag: Variant,
}

impl LightfootGizmos {
    pub fn create() -> Gd<Self> {
        let mut gizmos = Self::new_gd();
        gizmos.create_material("outline", OUTLINE);
        gizmos.create_handle_material("handles");
        gizmos
    }

    fn draw(&self, gizmo: &mut Gd<EditorNode3DGizmo>) -> Option<()> {
        gizmo.clear();
        let node = gizmo.get_node_3d()?;
        let preview = Preview::of(&node.clone().upcast())?;
        let to_local = node.get_global_transform().affine_inverse();

        let outline = preview.outline().lines;
        if !outline.is_empty() {
            let lines = outline.iter().map(|&(end, _)| to_local * end).collect();
            let material = self
                .base()
                .get_material_ex("outline")
                .gizmo(&*gizmo)
                .done()?;
            gizmo.add_lines(&lines, &material);
            gizmo.add_collision_segments(&lines);
        }
        let handles = preview.handles();
        let shown = || (0..).zip(&handles).filter(|(_, handle)| handle.is_shown);
        let places = shown().map(|(_, handle)| to_local * handle.position());
        let material = self.base().get_material("handles")?;
        gizmo.add_handles(
            &places.collect(),
            &material,
            &shown().map(|(id, _)| id).collect(),
        );
        Some(())
    }
}

#[godot_api]
impl IEditorNode3DGizmoPlugin for LightfootGizmos {
    fn get_gizmo_name(&self) -> GString {
        "Lightfoot".into()
    }

    fn has_gizmo(&self, node: Option<Gd<Node3D>>) -> bool {
        node.is_some_and(|node| Preview::is_for(&node))
    }

    fn redraw(&mut self, gizmo: Gizmo) {
        gizmo.and_then(|mut gizmo| self.draw(&mut gizmo));
    }

    fn get_handle_name(&self, gizmo: Gizmo, id: i32, _secondary: bool) -> GString {
        Grip::on(gizmo, id).map_or_else(GString::new, |grip| grip.title())
    }

    /// Only for the editor to show, since a drag may have to restore another property.
    fn get_handle_value(&self, gizmo: Gizmo, id: i32, _secondary: bool) -> Variant {
        let value = Grip::on(gizmo, id).map_or(0.0, |grip| f64::from(grip.handle.value));
        ((value * 100.0).round() / 100.0).to_variant()
    }

    fn begin_handle_action(&mut self, gizmo: Gizmo, id: i32, _secondary: bool) {
        let stored = |grip: Grip| grip.owner.get(grip.handle.stored);
        self.before_drag = Grip::on(gizmo, id).map(stored).unwrap_or_default();
    }

    fn set_handle(
        &mut self,
        gizmo: Gizmo,
        id: i32,
        _secondary: bool,
        camera: Option<Gd<Camera3D>>,
        pointer: Vector2,
    ) {
        if let Some((grip, camera)) = Grip::on(gizmo, id).zip(camera) {
            let _reentrant = self.base_mut();
            grip.drag(&camera, pointer);
        }
    }

    fn commit_handle(&mut self, gizmo: Gizmo, id: i32, _: bool, _: Variant, cancel: bool) {
        let before = std::mem::take(&mut self.before_drag);
        let _reentrant = self.base_mut();
        match Grip::on(gizmo, id) {
            Some(mut grip) if cancel => grip.owner.set(grip.handle.stored, &before),
            Some(grip) => grip.commit(&before),
            None => {}
        }
    }
}

/// A handle that is being dragged, and the node whose property it sets.
struct Grip {
    handle: Handle,
    owner: Gd<Node>,
}

impl Grip {
    fn on(gizmo: Gizmo, id: i32) -> Option<Self> {
        let preview = Preview::of(&gizmo?.get_node_3d()?.upcast())?;
        let handle = preview.handles().into_iter().nth(id.try_into().ok()?)?;
        let owner = Gd::try_from_instance_id(handle.owner).ok()?;
        Some(Self { handle, owner })
    }

    fn title(&self) -> GString {
        GString::from(self.handle.property).capitalize()
    }

    fn drag(mut self, camera: &Camera3D, pointer: Vector2) {
        let (eye, ray) = (
            camera.project_ray_origin(pointer),
            camera.project_ray_normal(pointer),
        );
        let Some(number) = self.handle.value_under(eye, ray) else {
            return;
        };
        let value = match self.handle.component {
            Some(axis) => {
                let mut vector: Vector3 = self.owner.get(self.handle.property).to();
                vector[axis] = number as real;
                vector.to_variant()
            }
            None => number.to_variant(),
        };
        self.owner.set(self.handle.property, &value);
    }

    fn commit(&self, before: &Variant) {
        let (property, now) = (self.handle.stored, self.owner.get(self.handle.stored));
        let history = EditorInterface::singleton().get_editor_undo_redo();
        if let Some(mut history) = history.filter(|_| now != *before) {
            history.create_action(&format!("Change {}", self.title()));
            history.add_do_property(&self.owner, property, &now);
            history.add_undo_property(&self.owner, property, before);
            history.commit_action();
        }
    }
}
