//! Getting on where no planned way leads: off a hold, or over something small.

use std::f32::consts::FRAC_PI_8;

use glam::{Quat, Vec3};

use super::steering::Steering;
use super::walker::can_step;
use crate::bounded::Bounded;
use crate::geometry::Bounds;
use crate::movement::bridge::Command;
use crate::moves::steering::push;
use crate::navigation::agent::Strength;
use crate::navigation::links::{Course, Kind, Link, is_hanging, prove};
use crate::rollout::{Gait, across, compass};

/// Seconds for which it tries to pull itself up, before it lets go.
const PULLING_TIME: f32 = 1.5;
/// It looks for a floor to jump to at these distances, in metres.
const HOPS: [f32; 4] = [1.2, 2.0, 3.0, 4.5];
/// It makes room by walking this many metres, the farther the better, so that the next has room too.
const BERTHS: [f32; 3] = [3.2, 2.4, 1.7];

/// For one who has been holding on for `seconds`: onto the ledge, or down the ladder.
pub(super) fn leave_hold(steering: &mut Steering, seconds: f32) -> Command {
    let level = steering.level(Strength::Full);
    let (mover, now) = steering.read(&level);
    if is_hanging(&mover) {
        let mut command = push(&level.profile, &now, Vec3::ZERO, Gait::Walk);
        let pulls = (seconds / level.profile.delta) as u32 % level.ticks(PULLING_TIME) == 2;
        (command.input.jump_held, command.input.jump_pressed) = (pulls, pulls);
        command.input.crouch = seconds > PULLING_TIME;
        return command;
    }
    let terrain = &steering.atlas.terrain;
    let mut zones = terrain.zones_in(Bounds::at(now.feet).grown(level.profile.radius + 0.1));
    let forward = zones
        .find(|it| it.0.climbable)
        .map_or(now.facing, |it| terrain.upright.inward(it.0.forward));
    push(
        &level.profile,
        &now,
        -across(forward).normalize_or_zero(),
        Gait::Walk,
    )
}

/// The way off the head of the character that it stands on, if it does.
pub(super) fn way_off_head(steering: &mut Steering) -> Option<Vec3> {
    let feet = steering.feet();
    let carrier = *steering
        .crowd
        .find(steering.now.state.platform()?.0, feet)?;
    let clearance = carrier.radius + steering.agent.profile.radius;
    let mut ways = compass();
    ways.sort_by(|one, other| {
        other
            .dot(feet - carrier.feet)
            .total_cmp(&one.dot(feet - carrier.feet))
    });
    let depth = feet.y - carrier.feet.y + carrier.height;
    ways.into_iter()
        .find(|&it| can_step(steering, it * clearance, depth))
}

/// A leap from where it stands, in the direction of `corner`.
pub(super) fn hop_towards(steering: &Steering, corner: Vec3, is_on_mesh: bool) -> Option<Link> {
    let (terrain, agent, feet) = (&steering.atlas.terrain, steering.agent, steering.feet());
    let (way, distance) = across(corner - feet).normalize_and_length();
    let highest = match is_on_mesh {
        true => agent.profile.height / 2.0,
        false => agent
            .profile
            .highest_aim(agent.profile.jump_speed(), agent.air_jumps()),
    };
    let deepest = steering
        .preferences
        .max_drop
        .as_f32()
        .min((feet.y - corner.y).max(0.0) + 0.5);
    let link_at = |length: f32| {
        let ahead = feet + way * length.min(distance);
        let aim = terrain.ray(ahead + Vec3::Y * highest, ahead - Vec3::Y * deepest)?;
        prove(terrain, agent, &Course::between(terrain, feet, aim)).ok()
    };
    let count = if is_on_mesh { 1 } else { HOPS.len() };
    HOPS.into_iter()
        .take(count)
        .find_map(link_at)
        .filter(|it| it.kind != Kind::Walk)
}

/// A free place to stand, out of the way of those who will come by a link that ends at `landing`.
pub(super) fn place_aside(steering: &Steering, landing: Vec3, goal: Vec3) -> Option<Vec3> {
    let (mesh, feet) = (steering.chart().mesh, steering.feet());
    let start = mesh.underfoot(feet, 1.0)?;
    let is_in_the_clear = |place: Vec3| {
        let me = steering.me(feet, place - feet);
        !steering.crowd.near(me).any(|it| me.meets(it, 1.0))
    };
    let ways = compass()
        .into_iter()
        .flat_map(|it| [it, Quat::from_rotation_y(FRAC_PI_8) * it]);
    let best_at = |distance: f32, must_be_clear: bool| {
        let ends = ways
            .clone()
            .map(|way| mesh.trace(start, landing + way * distance).end.point);
        let places =
            ends.filter(|&it| it.distance(landing) > 0.8 * distance && !steering.is_occupied(it));
        let places = places.filter(|&it| !must_be_clear || is_in_the_clear(it));
        places.min_by(|one, other| one.distance(goal).total_cmp(&other.distance(goal)))
    };
    // Failing a straight way, it goes round the others.
    let mut tries = [true, false]
        .into_iter()
        .flat_map(|must_be_clear| BERTHS.map(|it| (it, must_be_clear)));
    tries.find_map(|it| best_at(it.0, it.1))
}
