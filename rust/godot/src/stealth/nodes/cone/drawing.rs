//! Bringing every cone up to date, once a frame.

use std::cell::Cell;

use godot::classes::{DisplayServer, Engine};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::bridge::{FloorView, Patch};
use lightfoot_core::stealth::{AlertLevel, Eye};

use super::fan_mesh::FanMesh;
use super::node::{CONES, LightfootCone};
use crate::stealth::nodes::guard::GuardVision;
use crate::stealth::scene::{Observer, RayNode, Rays, ViewObstacles, covers::Covers, floor_under};
use crate::support::{ToGlam, ToGodotType};

thread_local! {
    static LAST_FRAME: Cell<Option<u64>> = const { Cell::new(None) };
}

/// Follows the sweep and its signals, while the world may be queried. A game that falls behind runs
/// several ticks in a frame, and drawing in each would put it further behind.
pub(crate) fn draw_cones() {
    let frame = Some(Engine::singleton().get_process_frames());
    if LAST_FRAME.replace(frame) == frame {
        return;
    }
    for id in CONES.with_borrow(|cones| Vec::from_iter(cones.iter().copied())) {
        let placed = || Gd::<LightfootCone>::try_from_instance_id(id).ok();
        let placed = || placed().filter(|cone| cone.is_inside_tree());
        // Adding a node runs the tree's handlers, so the cone is not bound then, and may go.
        let home = placed().and_then(|mut cone| cone.bind_mut().home_for_ray_node());
        let ray_node = home.map(RayNode::add_to);
        if let Some(mut cone) = placed() {
            cone.bind_mut().draw(ray_node);
        }
    }
}

impl LightfootCone {
    fn home_for_ray_node(&mut self) -> Option<Gd<godot::classes::Viewport>> {
        let (rays, _) = self.queries.as_mut()?;
        (!rays.check_ray_node()).then(|| self.base().get_viewport())?
    }

    fn draw(&mut self, ray_node: Option<RayNode>) {
        if let Some(((rays, _), ray_node)) = self.queries.as_mut().zip(ray_node) {
            rays.set_ray_node(ray_node);
            rays.check_ray_node();
        }
        if self.base().is_visible_in_tree()
            && self.draw_view().is_none()
            && let Some(mesh) = &mut self.mesh
        {
            mesh.clear();
        }
    }

    /// None if there is nothing to show.
    fn draw_view(&mut self) -> Option<()> {
        let guard = self.base().get_parent()?.try_cast::<GuardVision>().ok()?;
        let (mut observer, (awareness, level)) =
            (guard.bind().observer(), guard.bind().alertness());
        observer.match_light();
        let (eye, spotted) = (
            Eye::new(&observer.pose().glam()),
            level == AlertLevel::Spotted,
        );
        let (centre, range) = (observer.pose().origin, observer.cone.range(spotted));
        let is_wanted = observer.settings.enabled && centre.is_finite();
        (is_wanted && self.is_on_screen(centre, range)).then_some(())?;

        let patches = self.patches(&observer, &eye, spotted)?;
        let color = match level {
            AlertLevel::Calm => self.settings.calm_color,
            AlertLevel::Suspicious => self.settings.suspicious_color,
            AlertLevel::Spotted => self.settings.spotted_color,
            AlertLevel::Searching => self.settings.searching_color,
        };
        let mut mesh = self.mesh.take().unwrap_or_else(FanMesh::new);
        mesh.shape(patches, centre, self.base().get_global_transform());
        mesh.paint(color.0, awareness * range);
        mesh.put_on(&mut self.base_mut());
        self.mesh = Some(mesh);
        Some(())
    }

    fn patches(&mut self, observer: &Observer, eye: &Eye, spotted: bool) -> Option<Vec<Patch>> {
        let (world, settings) = (self.base().get_world_3d()?, self.settings);
        let make = || (Rays::new(world), Covers::default());
        let (rays, covers) = self.queries.get_or_insert_with(make);
        rays.reveal_new_shapes();
        let standing_height = settings.standing_height.as_f32();
        let depth = observer.cone.range(spotted) + standing_height;
        let floor = floor_under(rays, eye.origin(), depth, u32::MAX, &observer.bodies)?;
        let view = FloorView {
            cone: &observer.cone,
            eye,
            spotted,
            feet: floor.position,
            standing_height,
            crouching_height: settings.crouching_height.as_f32(),
            segments: settings.segments.get() as usize,
        };
        let extent = depth + eye.origin().distance(floor.position);
        let covers = (covers.focus_on(rays, eye.origin(), extent)).then_some(&*covers);
        Some(view.patches(&mut ViewObstacles {
            rays,
            covers,
            observer,
        }))
    }

    /// A viewport with no camera of its own, as in a split screen, may be shown by any other.
    fn is_on_screen(&self, centre: Vector3, radius: f32) -> bool {
        match self.base().get_viewport().and_then(|it| it.get_camera_3d()) {
            Some(camera) => {
                let planes = camera.get_frustum();
                planes
                    .iter_shared()
                    .all(|plane| plane.normal.dot(centre) - plane.d <= radius.godot())
            }
            None => DisplayServer::singleton().get_name() != "headless",
        }
    }
}
