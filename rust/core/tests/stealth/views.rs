use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use lightfoot_core::bounded::Bounded;
use lightfoot_core::stealth::{
    Beam, Cone, Eye, Grid, Lamp, SightTarget, Surroundings, Verdict, light_level, look,
};
use proptest::prelude::*;

use crate::{config, number, place, tuning};

/// No walls, and the same answer everywhere.
struct Open {
    light: f32,
    rate: f32,
    rays: usize,
}

impl Surroundings for Open {
    fn is_blocked(&mut self, _: Vec3, _: Vec3) -> bool {
        self.rays += 1;
        false
    }

    fn light_level(&mut self) -> f32 {
        self.light
    }

    fn distance_rate(&mut self, depth: f32) -> f32 {
        assert!((0.0..=1.0).contains(&depth));
        self.rate
    }

    fn exposure(&mut self, _: Vec3, _: Vec3) -> f64 {
        1.0
    }
}

fn wild() -> impl Strategy<Value = f32> {
    let odd = prop::sample::select(&[0.0, -1.0, f32::NAN, f32::INFINITY, f32::MAX][..]);
    prop_oneof![1 => odd, 4 => 0.0f32..3.0]
}

fn wild_place() -> impl Strategy<Value = Vec3> {
    prop::array::uniform3(wild()).prop_map(Vec3::from)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, ..config() })]

    #[test]
    fn the_view_matches_trigonometry(tuning in tuning(), turn in place(3.2), at in place(30.0), local in place(12.0)) {
        let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
        let pose = Affine3A::from_scale_rotation_translation(Vec3::new(2.0, 0.5, 7.0), rotation, at);
        let inside = Cone::new(&tuning).count_inside(&Eye::new(&pose), &[at + rotation * local], false);

        let off_axis = match tuning.vertical_angle.get() {
            0.0 => local.angle_between(Vec3::NEG_Z),
            _ => local.x.atan2(-local.z).abs(),
        };
        let wider = tuning.peripheral_angle.as_f32() * f32::from(tuning.peripheral_rate.get() > 0.0);
        let height = Some(tuning.vertical_angle.as_f32()).filter(|&angle| angle > 0.0).unwrap_or(360.0);
        let margins = [
            tuning.view_distance.as_f32() - local.length(),
            tuning.view_angle.as_f32().max(wider) / 2.0 - off_axis.to_degrees(),
            height / 2.0 - local.normalize().y.asin().abs().to_degrees(),
        ];
        let in_view = margins.into_iter().fold(f32::INFINITY, f32::min);
        let margin = in_view.max(tuning.near_sense_radius.as_f32() - local.length());
        prop_assume!(margin.abs() > 0.05);
        prop_assert_eq!(inside == 1, margin > 0.0);
    }

    #[test]
    fn a_look_has_a_finite_rate_whatever_the_scene_holds(
        tuning in tuning(),
        scale in wild_place(),
        points in prop::collection::vec(wild_place(), 0..4),
        (light, rate, visibility) in (wild(), wild(), number(2.0)),
        (use_light_level, spotted, max_rays) in (any::<bool>(), any::<bool>(), 0usize..5),
    ) {
        let (cone, eye) = (Cone::new(&tuning), Eye::new(&Affine3A::from_scale(-scale)));
        let target = SightTarget { points: &points, visibility, use_light_level };
        let mut world = Open { light, rate, rays: 0 };
        let sight = look(&tuning, &cone, &eye, &target, spotted, max_rays, &mut world);
        prop_assert!(sight.rate.is_finite() && sight.time_to_spot(&tuning) >= 0.0);
        prop_assert_eq!(sight.rate > 0.0, sight.verdict == Verdict::Clear);
        prop_assert!(world.rays <= max_rays.min(cone.count_inside(&eye, &points, spotted)));
    }

    #[test]
    fn the_grid_lists_every_target_in_reach_once_and_in_order(
        centre in place(5000.0),
        offsets in prop::collection::vec(place(30.0), 0..20),
        reach in prop_oneof![0.0f32..40.0, Just(f32::INFINITY)],
    ) {
        let targets: Vec<_> = offsets.iter().map(|&offset| centre + offset).collect();
        let mut grid = Grid::default();
        grid.rebuild([centre; 30].into_iter(), 3.0);
        grid.rebuild(targets.iter().copied(), reach);
        let in_reach = |&index: &usize| targets[index].distance(centre) <= reach;
        let listed: Vec<_> = grid.near(centre).filter(in_reach).collect();
        prop_assert_eq!(listed, (0..targets.len()).filter(in_reach).collect::<Vec<_>>());
    }

    #[test]
    fn a_light_level_is_a_fraction_whatever_the_lamp(
        (origin, point, shaded) in (wild_place(), wild_place(), any::<bool>()),
        [range, attenuation, half_angle, angle_attenuation, brightness, shadow_opacity]
            in prop::array::uniform6(wild()),
    ) {
        let forward = Vec3::NEG_Y;
        let lamps = [
            Beam::Directional { forward },
            Beam::Omni { origin, range, attenuation },
            Beam::Spot { origin, range, attenuation, forward, half_angle, angle_attenuation },
            Beam::Area {
                origin, range, attenuation, forward, right: Vec3::X,
                size: Vec2::new(half_angle, angle_attenuation),
            },
        ]
        .map(|beam| Lamp { beam, brightness, shadow_opacity });
        prop_assert!((0.0..=1.0).contains(&light_level(&lamps, point, |_, _| shaded)));
    }
}

/// The light from a 4 by 2 m panel that faces down from the origin, with no falloff but its range.
fn under_a_panel(point: Vec3) -> f32 {
    let beam = Beam::Area {
        origin: Vec3::ZERO,
        range: 1000.0,
        attenuation: 0.0,
        forward: Vec3::NEG_Y,
        right: Vec3::X,
        size: Vec2::new(4.0, 2.0),
    };
    let lamp = Lamp {
        beam,
        brightness: 0.5,
        shadow_opacity: 0.0,
    };
    light_level(&[lamp], point, |_, _| false)
}

#[test]
fn an_area_light_shines_forwards_by_the_solid_angle_that_it_fills() {
    // A pyramid's solid angle, from the sines of its two half angles.
    let from_2_m = 4.0 * (2.0 / 8f32.sqrt() / 5f32.sqrt()).asin();
    for (point, share) in [
        (Vec3::new(0.0, -2.0, 0.0), from_2_m * 2.0 * 2.0 / 8.0),
        (Vec3::new(0.0, -100.0, 0.0), 1.0),
        (Vec3::new(0.0, -60.0, 80.0), 0.6),
        (Vec3::new(0.0, 1.0, 0.0), 0.0),
        (Vec3::new(0.0, -1001.0, 0.0), 0.0),
    ] {
        assert!((under_a_panel(point) - 0.5 * share).abs() < 0.01, "{point}");
    }
}
