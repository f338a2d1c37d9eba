//! Showing a [`Sketch`] in a 3D world, through nodes that no scene owns or lists.

use godot::classes::base_material_3d::{BillboardMode, CullMode, Flags, ShadingMode, Transparency};
use godot::classes::camera_3d::ProjectionType;
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::label_3d::DrawFlags;
use godot::classes::mesh::{ArrayType, PrimitiveType};
use godot::classes::node::{AutoTranslateMode, InternalMode, PhysicsInterpolationMode};
use godot::classes::{ArrayMesh, Label3D, MeshInstance3D, StandardMaterial3D, ThemeDb, Viewport};
use godot::obj::IndexEnum;
use godot::prelude::*;

use super::caption_layout::{CaptionLayout, Wish};
use super::sketch::{Caption, Sketch};
use crate::support::ToGodotType;

const FONT_SIZE: i32 = 32;
/// The size of a caption's font on the screen, in pixels.
const SHOWN_SIZE: real = 14.0;
/// The height of a line of captions, and the room beside each, in the font's own pixels.
const LINE: real = 1.25 * FONT_SIZE as real;
const MARGIN: real = 0.25 * FONT_SIZE as real;

pub(crate) struct Canvas {
    node: Gd<MeshInstance3D>,
    /// The [`Caption::lift`] of each label that is shown.
    lifts: Vec<real>,
}

impl Canvas {
    /// It is drawn in the world of `parent`, on the visual `layers`.
    pub fn under(parent: &mut Node, name: &str, layers: u32) -> Self {
        let mut material = StandardMaterial3D::new_gd();
        material.set_shading_mode(ShadingMode::UNSHADED);
        material.set_transparency(Transparency::ALPHA);
        material.set_cull_mode(CullMode::DISABLED);
        for flag in [
            Flags::ALBEDO_FROM_VERTEX_COLOR,
            Flags::SRGB_VERTEX_COLOR,
            Flags::DISABLE_FOG,
        ] {
            material.set_flag(flag, true);
        }
        let mut node = MeshInstance3D::new_alloc();
        node.set_name(name);
        node.set_layer_mask(layers);
        node.set_material_override(&material);
        node.set_cast_shadows_setting(ShadowCastingSetting::OFF);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_auto_translate_mode(AutoTranslateMode::DISABLED);
        parent
            .add_child_ex(&node)
            .internal(InternalMode::BACK)
            .done();
        let lifts = Vec::new();
        Self { node, lifts }
    }

    /// Has it drawn before whatever else is translucent.
    pub fn at_the_back(mut self) -> Self {
        self.node.set_sorting_offset(-1e4);
        self
    }

    /// A script may have freed its parent.
    pub fn is_alive(&self) -> bool {
        self.node.is_instance_valid()
    }

    pub fn show(&mut self, sketch: &Sketch) {
        let mut mesh = ArrayMesh::new_gd();
        add_surface(&mut mesh, PrimitiveType::TRIANGLES, &sketch.faces);
        add_surface(&mut mesh, PrimitiveType::LINES, &sketch.lines);
        self.node.set_mesh(&mesh);

        while (self.node.get_child_count() as usize) < sketch.captions.len() {
            let label = new_label(self.node.get_layer_mask());
            self.node.add_child(&label);
        }
        let mut captions = sketch.captions.iter();
        for label in self.labels() {
            write(label, captions.next());
        }
        self.lifts = sketch.captions.iter().map(|it| it.lift.godot()).collect();
    }

    /// Sizes the captions for the camera of `viewport`, on an interface of this `scale`.
    pub fn fit_captions(&mut self, viewport: &Viewport, scale: f32) {
        let spread = match viewport.get_camera_3d() {
            Some(camera) if camera.get_projection() == ProjectionType::PERSPECTIVE => {
                (camera.get_fov().to_radians() / 2.0).tan()
            }
            _ => 1.0,
        };
        let pixel = 2.0 * spread / viewport.get_visible_rect().size.y.max(1.0);
        for mut label in self.labels() {
            label.set_pixel_size(pixel * zoom(scale));
        }
    }

    /// Moves apart the captions that would cover each other, as [`Self::fit_captions`] sizes them.
    pub fn separate_captions(&mut self, viewport: &Viewport, scale: f32) {
        let Some(camera) = viewport.get_camera_3d() else {
            return;
        };
        let (mut layout, zoom) = (CaptionLayout::on(viewport.get_visible_rect()), zoom(scale));
        for (mut label, &lift) in self.labels().into_iter().zip(&self.lifts) {
            let at = label.get_position();
            if camera.is_position_behind(at) {
                continue;
            }
            let centre = camera.unproject_position(at) + Vector2::UP * lift * LINE * zoom;
            let size = size_of(&label) * zoom;
            let drop = layout.place(Wish {
                rect: Rect2::new(centre - size / 2.0, size),
                rises: lift >= 0.0,
            });
            label.set_offset(Vector2::new(0.0, lift * LINE - drop / zoom));
        }
    }

    fn labels(&self) -> Vec<Gd<Label3D>> {
        let children = self.node.get_children();
        let labels = children.iter_shared().map(Gd::try_cast);
        labels.flatten().collect()
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        if self.is_alive() && self.node.is_inside_tree() {
            self.node.queue_free();
        }
    }
}

fn add_surface(mesh: &mut ArrayMesh, primitive: PrimitiveType, vertices: &[(Vector3, Color)]) {
    if vertices.is_empty() {
        return;
    }
    let points: PackedVector3Array = vertices.iter().map(|vertex| vertex.0).collect();
    let colors: PackedColorArray = vertices.iter().map(|vertex| vertex.1).collect();
    let mut arrays = VarArray::new();
    arrays.resize(ArrayType::MAX.ord() as usize, &Variant::nil());
    arrays.set(ArrayType::VERTEX.to_index(), &points.to_variant());
    arrays.set(ArrayType::COLOR.to_index(), &colors.to_variant());
    mesh.add_surface_from_arrays(primitive, &arrays);
}

/// The screen's pixels to one of the font's, on an interface of this `scale`.
fn zoom(scale: f32) -> real {
    scale.godot() * SHOWN_SIZE / FONT_SIZE as real
}

/// In the font's own pixels.
fn size_of(label: &Label3D) -> Vector2 {
    let text = label.get_text();
    let size =
        (label.get_font()).map(|it| it.get_string_size_ex(&text).font_size(FONT_SIZE).done());
    size.unwrap_or_default() + Vector2::RIGHT * 2.0 * MARGIN
}

fn new_label(layers: u32) -> Gd<Label3D> {
    let mut label = Label3D::new_alloc();
    label.set_layer_mask(layers);
    label.set_billboard_mode(BillboardMode::ENABLED);
    label.set_draw_flag(DrawFlags::FIXED_SIZE, true);
    label.set_draw_flag(DrawFlags::DISABLE_DEPTH_TEST, true);
    // Named, since a label does not tell which font a theme gave it.
    label.set_font(ThemeDb::singleton().get_fallback_font().as_ref());
    label.set_font_size(FONT_SIZE);
    label.set_render_priority(2);
    label.set_outline_render_priority(1);
    label
}

fn write(mut label: Gd<Label3D>, caption: Option<&Caption>) {
    label.set_visible(caption.is_some());
    if let Some(caption) = caption {
        label.set_text(&caption.text);
        label.set_position(caption.at);
        label.set_modulate(caption.color.with_alpha(1.0));
        label.set_offset(Vector2::new(0.0, caption.lift.godot() * LINE));
    }
}
