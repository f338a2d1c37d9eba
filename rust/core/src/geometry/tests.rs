//! The closed forms against parry, and the shapes against their measures.

use glam::{Affine3A, Quat, Vec3};
use parry3d_f64::math::Pose as ParryPose;
use parry3d_f64::shape::SharedShape;
use proptest::prelude::*;

use super::bounds::wide;
use super::collider::capsule;
use super::distance::{Facet, by_parry};
use super::*;
use crate::collision::BodyId;
use crate::movement::bridge::Pose;
use crate::movement::tests::random;

fn point(reach: f32) -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(-reach..reach).prop_map(Vec3::from)
}

fn body(form: Form, place: Affine3A) -> Body {
    Body {
        id: BodyId(1),
        shape: Shape::new([Part {
            form,
            place: Affine3A::IDENTITY,
        }])
        .into(),
        pose: Pose::of(place),
        layers: 1,
        role: Role::Solid(Solid::default()),
    }
}

fn facet(corners: [Vec3; 3]) -> Option<Facet> {
    let [a, b, c] = corners;
    ((b - a).cross(c - a).length() > 0.1).then_some(())?;
    let body = body(
        Form::Mesh {
            corners: corners.into(),
            is_two_sided: true,
        },
        Affine3A::IDENTITY,
    );
    let mut facet = None;
    body.facets_in(body.bounds(), |it| facet = Some(it));
    facet
}

/// Where a ray that comes straight down at `x` and `z` meets `body`.
fn height_at(body: Body, x: f32, z: f32) -> Option<f32> {
    let mut geometry = Geometry::default();
    geometry.set(0, 0, Some(body));
    geometry.index(0);
    let line = [50.0, -50.0].map(|y| Vec3::new(x, y, z));
    geometry
        .ray(0, line, Backs::Open, |_, _| true)
        .map(|it| it.point.y)
}

proptest! {
    #![proptest_config(random::config())]

    #[test]
    fn capsule_is_as_far_from_a_triangle_as_parry_has_it(
        corners in prop::array::uniform3(point(2.0)), ends in prop::array::uniform2(point(3.0)),
    ) {
        let (Some(facet), radius) = (facet(corners), 0.2) else { return Ok(()) };
        let shape = SharedShape::capsule(wide(ends[0]), wide(ends[1]), radius.into());
        let expected = by_parry(&shape, &ParryPose::IDENTITY, &facet).unwrap().gap;
        let gap = capsule(ends, radius).separation(wide(Vec3::ZERO), &facet, 100.0).unwrap().gap;
        // The depth of an axis that goes through the triangle is a matter of choice.
        prop_assert!((gap - expected).abs() < 1e-4 || gap.max(expected) < -0.199, "{gap} {expected}");
    }

    #[test]
    fn cast_stops_where_the_gap_first_closes(
        corners in prop::array::uniform3(point(2.0)), from in point(3.0), to in point(3.0),
    ) {
        let (Some(facet), piece) = (facet(corners), capsule([Vec3::ZERO, Vec3::Y], 0.3)) else { return Ok(()) };
        let gap = |share: f64| piece.separation(wide(from).lerp(wide(to), share), &facet, 100.0).unwrap().gap;
        if gap(0.0) > 0.01 {
            let hit = piece.cast(wide(from), wide(to) - wide(from), &facet, 1.0).map(|it| it.0);
            prop_assert!(hit.is_none_or(|it| gap(it).abs() < 1e-4));
            prop_assert!((0..=50).all(|it| gap(hit.unwrap_or(1.0) * f64::from(it) / 50.0) > -1e-3));
        }
    }
}

#[test]
fn each_form_has_its_top_where_its_measures_put_it() {
    let slope = Vec3::new(-1.0, 1.0, 0.0);
    let corners = vec![
        Vec3::new(-2.0, 1.0, -2.0),
        Vec3::new(2.0, 1.0, -2.0),
        Vec3::new(0.0, 1.0, 2.0),
    ];
    let forms = [
        (
            Form::Box {
                half_size: Vec3::new(1.0, 2.0, 1.0),
            },
            2.0,
        ),
        (
            Form::Capsule {
                radius: 1.0,
                half_height: 3.0,
            },
            2.0 + 0.75_f32.sqrt(),
        ),
        (
            Form::Cylinder {
                radius: 1.0,
                half_height: 1.5,
            },
            1.5,
        ),
        (
            Form::Hull([corners.clone(), vec![Vec3::NEG_Y]].concat()),
            1.0,
        ),
        (
            Form::Mesh {
                corners,
                is_two_sided: false,
            },
            1.0,
        ),
        (
            Form::Heightmap {
                width: 3,
                heights: [0.0, 1.0, 2.0].repeat(3),
            },
            1.5,
        ),
        (
            Form::Plane {
                normal: slope,
                offset: 0.0,
            },
            0.5,
        ),
    ];
    for (form, top) in forms {
        let height = height_at(
            body(form.clone(), Affine3A::from_translation(Vec3::Y)),
            0.5,
            0.0,
        );
        assert!(
            height.is_some_and(|it| (it - 1.0 - top).abs() < 0.02),
            "{form:?}: {height:?}"
        );
    }
}

#[test]
fn back_of_a_one_sided_mesh_is_open() {
    let corners = vec![
        Vec3::new(-2.0, 0.0, -2.0),
        Vec3::new(2.0, 0.0, -2.0),
        Vec3::new(0.0, 0.0, 2.0),
    ];
    let upside_down = Affine3A::from_quat(Quat::from_rotation_z(std::f32::consts::PI));
    for is_two_sided in [false, true] {
        let form = Form::Mesh {
            corners: corners.clone(),
            is_two_sided,
        };
        assert_eq!(
            height_at(body(form, upside_down), 0.0, 0.0).is_some(),
            is_two_sided
        );
    }
}
