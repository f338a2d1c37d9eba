//! Sliding down a wall, and jumping off it.

use glam::Vec3;

use super::layers::Layers;
use super::stick::PUSH;
use super::stored;
use crate::bounded::{Bounded, Factor, Seconds};
use crate::collision::Contact;
use crate::format::{Refusal, v2};
use crate::movement::abilities::ability::{Ability, AbilityEvent, Status};
use crate::movement::abilities::motion::Motion;
use crate::movement::tuning::Speed;
use crate::movement::world::World;
use crate::time::{count_down, within};

/// A wall this near counts as touched, so that a slightly early press is a wall jump too.
const REACH: f32 = 0.15;
/// The cosine of 30°. Walls that face more alike than this count as one.
const SAME_WALL: f32 = 0.866;

#[derive(Debug, Clone)]
pub struct WallJump {
    pub push_speed: Speed,
    pub height_scale: Factor,
    pub control_lock: Seconds,
    pub slide_speed: Speed,
    pub coyote_time: Seconds,
    pub same_wall: bool,
    pub wall_mask: Layers,
    /// The normal of the wall that it is at, and the seconds since it was last in reach.
    wall: Option<(Vec3, f64)>,
    /// The normal of the last wall jumped from in this flight, and the seconds left to face along it.
    last_jump: Option<(Vec3, f64)>,
}

impl Default for WallJump {
    fn default() -> Self {
        Self {
            push_speed: Speed(4.0),
            height_scale: Factor(1.0),
            control_lock: Seconds(0.25),
            slide_speed: Speed(2.0),
            coyote_time: Seconds(0.1),
            same_wall: false,
            wall_mask: Layers(1.0),
            wall: None,
            last_jump: None,
        }
    }
}

impl Ability for WallJump {
    fn run(&mut self, status: &mut Status, motion: &mut Motion, world: &mut dyn World) {
        let has_footing = motion.grounded() || motion.is_holding();
        let is_in_water = motion.zones.iter().any(|zone| zone.water);
        if has_footing || is_in_water {
            self.last_jump = None;
        }
        if has_footing || is_in_water || motion.is_driven() || !status.enabled {
            self.wall = None;
            return status.stop();
        }
        if let Some((normal, left)) = self.last_jump.as_mut().filter(|(_, left)| *left > 0.0) {
            motion.face(*normal);
            *left = count_down(*left, motion.delta());
        }

        let touched = self.find_wall(motion, world);
        let lingering = (self.wall).map(|(normal, age)| (normal, age + motion.delta()));
        let lingering = lingering.filter(|&(_, age)| within(age, self.coyote_time.get()));
        self.wall = touched.map(|wall| (wall.normal, 0.0)).or(lingering);

        if let Some((normal, _)) = self.wall
            && self.allows(normal)
            && motion.consume_jump()
        {
            status.stop();
            self.jump(motion, normal, touched.map_or(Vec3::ZERO, |it| it.velocity));
            status.events.push(AbilityEvent::WallJumped(normal));
            return;
        }
        let pushes = touched.is_some_and(|wall| -motion.move_direction().dot(wall.normal) > PUSH);
        let slides = pushes && self.slide_speed.get() > 0.0;
        if slides {
            let limit = &mut motion.plan.max_fall_speed;
            *limit = limit.min(self.slide_speed.as_f32());
        }
        status.set_active(slides && motion.velocity().dot(motion.up()) <= 0.0);
    }

    fn save(&self) -> Vec<u8> {
        let store = |(normal, seconds): (Vec3, f64)| (normal.into(), seconds);
        stored::write(&v2::WallJump {
            wall: self.wall.map(store),
            last_jump: self.last_jump.map(store),
        })
    }

    fn load(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let saved: v2::WallJump = stored::read(bytes)?;
        let check = |(normal, seconds)| Ok((stored::direction(normal)?, stored::timer(seconds)?));
        *self = Self {
            wall: saved.wall.map(check).transpose()?,
            last_jump: saved.last_jump.map(check).transpose()?,
            ..*self
        };
        Ok(())
    }
}

impl WallJump {
    /// A flight through the open asks nothing of the level until the button is pressed.
    fn find_wall(&self, motion: &Motion, world: &mut dyn World) -> Option<Contact> {
        let known = self.wall.map_or(Vec3::ZERO, |(normal, _)| normal);
        let ahead = if motion.jump_pressed() || motion.jump_buffered() {
            [motion.move_direction(), motion.velocity()]
        } else {
            [Vec3::ZERO; 2]
        };
        [-motion.wall_normal(), -known]
            .into_iter()
            .chain(ahead)
            .find_map(|direction| {
                let wall = motion.find_wall(world, direction, REACH)?;
                self.wall_mask.admit(&wall, world).then_some(wall)
            })
    }

    fn allows(&self, normal: Vec3) -> bool {
        self.same_wall || (self.last_jump).is_none_or(|(last, _)| last.dot(normal) < SAME_WALL)
    }

    fn jump(&mut self, motion: &mut Motion, normal: Vec3, wall_velocity: Vec3) {
        let up = motion.up();
        let away = normal.reject_from_normalized(up).normalize_or_zero();
        let rise = motion.jump_speed() * self.height_scale.as_f32().sqrt();
        // As from a platform, a wall that sinks takes nothing from the jump.
        let carried = wall_velocity - up * wall_velocity.dot(up).min(0.0);
        let velocity = away * self.push_speed.as_f32() + up * rise + carried;
        motion.launch(velocity, self.control_lock.get());
        motion.face(away);
        (self.wall, self.last_jump) = (None, Some((normal, self.control_lock.get())));
    }
}
