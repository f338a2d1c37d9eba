//! From sticks and buttons to one tick's input.

use glam::{Quat, Vec2, Vec3};

use super::tuning::StickTuning;

/// All that one tick needs from the player.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct Input {
    /// Where to walk, in world space. Its length, capped at 1, scales the speed.
    pub direction: Vec3,
    pub jump_held: bool,
    /// The button went down since the last tick, even if it is up again.
    pub jump_pressed: bool,
    pub crouch: bool,
    pub sprint: bool,
}

/// The stick and buttons as they stand between ticks.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Controls {
    pub stick: Vec2,
    pub(super) jump_held: bool,
    pub(super) jump_pressed: bool,
    pub crouch: bool,
    pub sprint: bool,
}

impl Controls {
    pub fn jump_held(&self) -> bool {
        self.jump_held
    }

    /// A press is latched until the next tick, so that a tap between two ticks counts.
    pub fn hold_jump(&mut self, held: bool) {
        self.jump_pressed |= held && !self.jump_held;
        self.jump_held = held;
    }

    /// For a source that sees presses itself.
    pub fn report_jump(&mut self, held: bool, pressed: bool) {
        self.jump_pressed |= pressed;
        self.jump_held = held;
    }

    pub fn forget_press(&mut self) {
        self.jump_pressed = false;
    }

    /// The input that the next tick would take.
    pub fn peek(mut self, tuning: &StickTuning, axes: InputAxes) -> Input {
        self.take(tuning, axes)
    }

    /// The input for the next tick, which uses up the latched press.
    pub fn take(&mut self, tuning: &StickTuning, axes: InputAxes) -> Input {
        let stick = if self.stick.length() < tuning.dead_zone.0 as f32 {
            Vec2::ZERO
        } else if tuning.analog_speed {
            self.stick.clamp_length_max(1.0)
        } else {
            self.stick.normalize_or_zero()
        };
        Input {
            direction: axes.right * stick.x + axes.back * stick.y,
            jump_held: self.jump_held,
            jump_pressed: std::mem::take(&mut self.jump_pressed),
            crouch: self.crouch,
            sprint: self.sprint,
        }
    }
}

/// Where the stick's right and back point, across the ground.
#[derive(Debug, Clone, Copy)]
pub struct InputAxes {
    right: Vec3,
    back: Vec3,
}

impl InputAxes {
    /// World axes, tipped over with `up`. Upside down, right stays right.
    pub fn world(up: Vec3) -> Self {
        if up.y.abs() > 0.9999 {
            return Self {
                right: Vec3::X,
                back: Vec3::Z,
            };
        }
        let tip = Quat::from_rotation_arc(Vec3::Y, up);
        Self {
            right: tip * Vec3::X,
            back: tip * Vec3::Z,
        }
    }

    /// The yaw of a node with these axes. Its right decides, since pitch leaves that alone.
    pub fn of_node(right: Vec3, back: Vec3, up: Vec3) -> Self {
        let level = |axis: Vec3| axis.normalize_or_zero().reject_from_normalized(up);
        let right = [level(right), up.cross(level(back))]
            .into_iter()
            .find(|axis| axis.length_squared() > 1e-4);
        match right.map(Vec3::normalize) {
            Some(right) => Self {
                right,
                back: right.cross(up),
            },
            None => Self::world(up),
        }
    }

    /// The stick that walks along `direction`. Its climb does not slow the walk.
    pub fn stick_towards(self, direction: Vec3) -> Vec2 {
        let across = Vec2::new(direction.dot(self.right), direction.dot(self.back));
        if across.length() < 1e-4 * direction.length() {
            return Vec2::ZERO;
        }
        across.normalize_or_zero() * direction.length().min(1.0)
    }
}

/// All that one tick of an ability needs from the player.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct AbilityInput {
    pub held: bool,
    /// The button went down since the last tick, even if it is up again.
    pub pressed: bool,
    pub aim: Vec3,
}
