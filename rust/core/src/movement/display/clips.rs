//! Which of a game's clips shows a state.

use super::activity::{Activity, Cue};

/// A state that a clip may be found for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role<'a> {
    Ability(&'a str),
    Activity(Activity),
}

impl<'a> Role<'a> {
    pub fn name(self) -> &'a str {
        match self {
            Self::Ability(state) => state,
            Self::Activity(activity) => activity.name(),
        }
    }

    /// The one of `clips` that is named like it.
    pub fn clip_in(self, clips: &[String]) -> Option<&String> {
        let synonym = (self == Self::Activity(Activity::AirJump)).then_some("double_jump");
        find_clip(self.name(), clips).or_else(|| find_clip(synonym?, clips))
    }

    pub fn is_in_air(self) -> bool {
        matches!(self, Self::Activity(activity) if activity.is_in_air())
    }

    /// Whether its clip is a cycle, even if that was imported with no loop.
    pub fn repeats(self) -> bool {
        matches!(self, Self::Activity(it) if it.is_walking() || it == Activity::Idle)
    }
}

impl Activity {
    /// Itself, and then what may stand in for it, the nearest first.
    fn with_stand_ins(self) -> &'static [Self] {
        use Activity::*;
        match self {
            Idle => &[Idle],
            Walk => &[Walk, Idle],
            Sprint => &[Sprint, Walk, Idle],
            Crouch => &[Crouch, Idle],
            Crawl => &[Crawl, Crouch, Walk, Idle],
            Jump => &[Jump, Fall, Idle],
            AirJump => &[AirJump, Jump, Fall, Idle],
            Fall => &[Fall, Jump, Idle],
            Land => &[Land, Idle],
        }
    }
}

impl Cue {
    /// The states whose clips could show it, the best first.
    pub fn roles(self, ability: Option<&str>) -> impl Iterator<Item = Role<'_>> {
        let stand_ins = self.beneath.unwrap_or(self.activity).with_stand_ins();
        let own = self.beneath.map(|_| self.activity);
        let activities = own.into_iter().chain(stand_ins.iter().copied());
        (ability.map(Role::Ability).into_iter()).chain(activities.map(Role::Activity))
    }
}

/// The clip called `wanted`, or else the first that differs only in its library, letter case and
/// what is between its words. Blender's exporter puts `Armature|` where Godot has a library.
pub fn find_clip<'a>(wanted: &str, clips: &'a [String]) -> Option<&'a String> {
    let is_alike = |clip: &&String| {
        let own_name = clip.rsplit(['/', '|']).next().unwrap_or(clip);
        letters(own_name).eq(letters(wanted))
    };
    let exact = clips.iter().find(|clip| *clip == wanted);
    exact.or_else(|| clips.iter().find(is_alike))
}

fn letters(name: &str) -> impl Iterator<Item = char> {
    let letters = name.chars().filter(|it| !matches!(it, '_' | '-' | ' '));
    letters.flat_map(char::to_lowercase)
}
