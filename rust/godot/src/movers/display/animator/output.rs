//! Writing a mover's state to one mixer.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::display::{Activity, Cue, Reading, Role};

use super::selector::Selector;
use super::settings::Settings;
use crate::movers::animation::{parameter_path, parameters};

/// What one frame shows.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Shown {
    pub cue: Cue,
    /// The `animation_state` of an active ability.
    pub ability: Option<StringName>,
}

/// It is made anew when a setting, the mixer or a tree's root changes.
pub(super) struct Output {
    pub mixer: Gd<AnimationMixer>,
    /// The seconds of the landing's own clip, while that plays.
    pub landing_clip: f64,
    settings: Settings,
    tree: Option<(Gd<AnimationTree>, Option<InstanceId>)>,
    selector: Option<Selector>,
    shown: Option<Shown>,
    /// The clip, and whether it has to repeat.
    playing: Option<(StringName, bool)>,
    is_striding: bool,
    /// Speed, rise, grounded and the walk's pace.
    dials: [Option<Dial>; 4],
}

/// A property of the mixer that takes a number, or a truth.
struct Dial {
    path: StringName,
    is_bool: bool,
    value: f32,
}

impl Dial {
    fn of(mixer: &AnimationMixer, path: &str) -> Option<Self> {
        let kind = mixer.get(path).get_type();
        matches!(kind, VariantType::FLOAT | VariantType::BOOL).then(|| Self {
            path: path.into(),
            is_bool: kind == VariantType::BOOL,
            value: f32::NAN,
        })
    }

    fn turn(&mut self, mixer: &mut Gd<AnimationMixer>, value: f32) {
        if std::mem::replace(&mut self.value, value) == value {
            return;
        }
        let value = match self.is_bool {
            true => (value > 0.0).to_variant(),
            false => value.to_variant(),
        };
        mixer.set(&self.path, &value);
    }
}

/// The property that sets how fast the walk plays: a player's own, or a tree's first time scale.
pub(super) fn pace_path(
    mixer: &Gd<AnimationMixer>,
    selector: Option<&Selector>,
    settings: &Settings,
) -> Option<String> {
    let Ok(tree) = mixer.clone().try_cast::<AnimationTree>() else {
        return Some("speed_scale".into());
    };
    let within = match selector {
        Some(Selector::Machine(machine)) => {
            let states = machine.state_names();
            let walk = settings.clip_for(Role::Activity(Activity::Walk), &states)?;
            format!("{}/{walk}/", machine.path)
        }
        _ => String::new(),
    };
    let mut paths = parameters(&tree).into_iter().map(|it| it.path);
    paths.find(|path| path.starts_with(&within) && path.ends_with("/scale"))
}

fn root_of(tree: &AnimationTree) -> Option<InstanceId> {
    tree.get_tree_root().map(|root| root.instance_id())
}

impl Output {
    pub fn new(mixer: Gd<AnimationMixer>, settings: Settings) -> Self {
        let selector = Selector::of(&mixer, &settings);
        let has_stride = settings.stride_speed.get() > 0.0;
        let path = |name: &StringName| (!name.is_empty()).then(|| parameter_path(name));
        let paths = [
            path(&settings.speed_parameter),
            path(&settings.rise_parameter),
            path(&settings.grounded_parameter),
            pace_path(&mixer, selector.as_ref(), &settings).filter(|_| has_stride),
        ];
        let tree = mixer.clone().try_cast::<AnimationTree>().ok();
        Self {
            dials: paths.map(|path| Dial::of(&mixer, &path?)),
            tree: tree.map(|tree| (tree.clone(), root_of(&tree))),
            mixer,
            landing_clip: 0.0,
            settings,
            selector,
            shown: None,
            playing: None,
            is_striding: false,
        }
    }

    pub fn is_current(&self) -> bool {
        self.mixer.is_instance_valid()
            && (self.tree.as_ref()).is_none_or(|(tree, root)| root_of(tree) == *root)
    }

    /// Gives the walk back its own pace, if that was being set.
    pub fn release(mut self) {
        if let [.., Some(pace)] = &mut self.dials
            && self.mixer.is_instance_valid()
        {
            pace.turn(&mut self.mixer, 1.0);
        }
    }

    /// The mixer's signals may run any script.
    pub fn show(&mut self, shown: &Shown, has_jumped: bool, reading: &Reading) {
        if self.shown.as_ref() != Some(shown) || has_jumped {
            self.enter(shown, has_jumped);
        } else if let Some((selector, (clip, repeats))) =
            self.selector.as_mut().zip(self.playing.as_ref())
        {
            selector.resume(clip, *repeats, &self.settings);
        }
        let pace = match self.is_striding {
            true => reading.speed / self.settings.stride_speed.as_f32(),
            false => 1.0,
        };
        let grounded = f32::from(!reading.activity.is_in_air());
        let values = [reading.speed_share, reading.rise, grounded, pace];
        for (dial, value) in self.dials.iter_mut().zip(values) {
            if let Some(dial) = dial.as_mut().filter(|_| self.mixer.is_instance_valid()) {
                dial.turn(&mut self.mixer, value);
            }
        }
    }

    fn enter(&mut self, shown: &Shown, has_jumped: bool) {
        self.shown = Some(shown.clone());
        let ability = shown.ability.as_ref().map(StringName::to_string);
        let mut roles = shown.cue.roles(ability.as_deref());
        let walk = Role::Activity(Activity::Walk);
        let Some(selector) = &mut self.selector else {
            self.is_striding = roles.any(|role| role == walk);
            return;
        };
        let (names, settings) = (selector.names(), &self.settings);
        let found = roles.find_map(|role| Some((role, settings.clip_for(role, &names)?)));
        let before = self.playing.take().map(|(clip, _)| clip);
        (self.is_striding, self.landing_clip) = (false, 0.0);
        let Some((role, name)) = found else {
            return;
        };
        let clip = StringName::from(name.as_str());
        self.is_striding = settings.clip_for(walk, &names) == Some(name);
        if role == Role::Activity(Activity::Land) {
            self.landing_clip = selector.length_of(&clip).unwrap_or_default();
        }
        let restart = has_jumped && role.is_in_air();
        if restart || before.as_ref() != Some(&clip) {
            selector.play(&clip, restart, settings);
        }
        self.playing = Some((clip, role.repeats()));
    }
}
