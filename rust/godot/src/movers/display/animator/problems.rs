//! Settings that do not fit an animator's mixer. The editor warns of them, and a game reports them.

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use lightfoot_core::bounded::Bounded;
use lightfoot_core::movement::display::find_clip;

use crate::movers::animation::{
    Parameter, Selector, Settings, is_request, pace_path, parameter_path, parameters,
};
use crate::support::Warnings;

/// The parameters of `mixer` that the animator's property `name` can take, if it names one.
pub(super) fn choices(mixer: &Gd<AnimationMixer>, name: &str) -> Option<Vec<String>> {
    let fits: fn(&Parameter) -> bool = match name {
        "speed_parameter" | "rise_parameter" => |it| it.kind == VariantType::FLOAT,
        "grounded_parameter" => |it| matches!(it.kind, VariantType::FLOAT | VariantType::BOOL),
        "state_parameter" => is_request,
        _ => return None,
    };
    let tree = mixer.clone().try_cast::<AnimationTree>();
    let all = tree.map(|tree| parameters(&tree)).unwrap_or_default();
    Some(all.into_iter().filter(fits).map(|it| it.path).collect())
}

/// What the settings name and the mixer lacks.
pub(super) fn check_names(mixer: &Gd<AnimationMixer>, settings: &Settings, found: &mut Warnings) {
    let (selector, title) = (Selector::of(mixer, settings), mixer.get_name());
    for (property, name) in [
        ("speed_parameter", &settings.speed_parameter),
        ("rise_parameter", &settings.rise_parameter),
        ("grounded_parameter", &settings.grounded_parameter),
        ("state_parameter", &settings.state_parameter),
    ] {
        let path = parameter_path(name);
        found.add_if(
            !name.is_empty() && choices(mixer, property).is_some_and(|it| !it.contains(&path)),
            &format!("{title} has no parameter \"{path}\" that can be the {property}"),
            "Pick one of an AnimationTree's from the list in the inspector, or clear it",
        );
    }
    let names = selector.as_ref().map(Selector::names).unwrap_or_default();
    for (state, clip) in settings.clips.iter_shared() {
        found.add_if(
            !clip.is_empty() && find_clip(&clip.to_string(), &names).is_none(),
            &format!("{title} has no clip or state \"{clip}\", which clips gives for \"{state}\""),
            "Correct that entry, or remove it",
        );
    }
    found.add_if(
        settings.stride_speed.get() > 0.0
            && pace_path(mixer, selector.as_ref(), settings).is_none(),
        &format!("stride_speed does nothing, since {title} has no TimeScale node for the walk"),
        "Put one after the walk's clip in a blend tree, or set stride_speed to 0",
    );
}

/// A game may add its clips later, so this is only for the editor.
pub(super) fn check_use(mixer: &Gd<AnimationMixer>, settings: &Settings, found: &mut Warnings) {
    let names = Selector::of(mixer, settings).map_or_else(Vec::new, |it| it.names());
    let dials = [
        &settings.speed_parameter,
        &settings.rise_parameter,
        &settings.grounded_parameter,
    ];
    found.add_if(
        settings.count_shown(&names) == 0 && dials.iter().all(|it| it.is_empty()),
        &format!(
            "{} has nothing called idle, walk, jump or the like",
            mixer.get_name()
        ),
        "Enter your own names in Clips, or for a blend tree set the parameters",
    );
}
