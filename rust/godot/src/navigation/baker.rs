//! Godot's baker of navigation meshes. It is called by name, since gdext leaves out the navigation
//! classes, and so may an export template.

use std::sync::Once;

use glam::Vec3;
use godot::classes::{ClassDb, Engine};
use godot::prelude::*;
use lightfoot_core::navigation::{BakeJob, Baker};

use crate::support::{ToGlam, ToGodotType};

const SERVER: &str = "NavigationServer3D";
/// A border may stray this many cells from the real one. More would shut narrow doors.
const BORDER_ERROR: f32 = 1.0;
/// And the mesh this many cells from its floor. Less makes many polygons of each stair.
const HEIGHT_ERROR: f32 = 5.0;
/// The way of cutting a floor into polygons that suits small tiles, and is the quickest for them.
const LAYERS: i32 = 2;

pub(super) struct EngineBaker(Option<Gd<Object>>);

/// `None` in an export template without navigation, which has no server or one that does nothing.
pub(super) fn server() -> Option<Gd<Object>> {
    let engine = Engine::singleton();
    let mut server = engine
        .has_singleton(SERVER)
        .then(|| engine.get_singleton(SERVER))??;
    let link = server
        .call("link_create", &[])
        .try_to::<Rid>()
        .ok()
        .filter(Rid::is_valid)?;
    server.call("free_rid", vslice![link]);
    Some(server)
}

impl EngineBaker {
    pub fn find() -> Self {
        static WARNING: Once = Once::new();
        let server = server();
        if server.is_none() {
            WARNING.call_once(|| {
                godot_warn!(
                    "Lightfoot: this build of Godot has no 3D navigation. A LightfootNavigator then heads \
                     straight for its place, round or over what is just ahead, and finds no longer way. \
                     Export with a template that has navigation."
                );
            });
        }
        Self(server)
    }

    fn try_bake(&self, job: &BakeJob) -> Option<Vec<Vec<Vec3>>> {
        let make = |class: &str| {
            ClassDb::singleton()
                .instantiate(class)
                .try_to::<Gd<RefCounted>>()
                .ok()
        };
        let (mut mesh, mut source) = (
            make("NavigationMesh")?,
            make("NavigationMeshSourceGeometryData3D")?,
        );
        let settings = job.settings;
        for (property, value) in [
            ("cell_size", settings.cell_size),
            ("cell_height", settings.cell_height),
            ("border_size", settings.border),
            ("agent_radius", settings.erosion),
            ("agent_height", settings.height),
            ("agent_max_climb", settings.climb),
            ("agent_max_slope", settings.slope_degrees),
            ("region_min_size", 0.0),
            ("edge_max_error", BORDER_ERROR),
            ("detail_sample_max_error", HEIGHT_ERROR),
        ] {
            mesh.set(property, &value.to_variant());
        }
        mesh.set("sample_partition_type", &LAYERS.to_variant());
        let bounds = Aabb::new(job.bounds.min.godot(), job.bounds.size().godot());
        mesh.set("filter_baking_aabb", &bounds.to_variant());

        let corners = job.triangles.as_flattened();
        let numbers: PackedFloat32Array = corners.iter().flat_map(|it| it.to_array()).collect();
        source.call("set_vertices", vslice![numbers]);
        source.call(
            "set_indices",
            vslice![PackedInt32Array::from_iter(0..corners.len() as i32)],
        );
        for it in &job.obstructions {
            let outline: PackedVector3Array = it.outline.iter().map(|it| it.godot()).collect();
            source.call(
                "add_projected_obstruction",
                vslice![outline, it.bottom, it.top - it.bottom, false],
            );
        }
        self.0
            .clone()?
            .call("bake_from_source_geometry_data", vslice![mesh, source]);
        polygons_of(mesh.upcast(), Transform3D::IDENTITY)
    }
}

impl Baker for EngineBaker {
    fn is_there(&self) -> bool {
        self.0.is_some()
    }

    fn bake(&self, job: &BakeJob) -> Vec<Vec<Vec3>> {
        self.try_bake(job).unwrap_or_default()
    }
}

/// Those of a NavigationMesh. One that names a vertex which is not there is left out.
pub(super) fn polygons_of(mut mesh: Gd<Object>, place: Transform3D) -> Option<Vec<Vec<Vec3>>> {
    let vertices = mesh
        .call("get_vertices", &[])
        .try_to::<PackedVector3Array>()
        .ok()?;
    let vertex = |&index: &i32| {
        Some((place * *vertices.as_slice().get(usize::try_from(index).ok()?)?).glam())
    };
    let polygons = mesh.get("polygons").try_to::<VarArray>().ok()?;
    let corners = |it: Variant| {
        it.try_to::<PackedInt32Array>()
            .ok()?
            .as_slice()
            .iter()
            .map(vertex)
            .collect()
    };
    Some(polygons.iter_shared().filter_map(corners).collect())
}
