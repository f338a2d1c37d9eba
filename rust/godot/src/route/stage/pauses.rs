//! How long the engine's own clocks may keep a level waiting, with nothing to show for it.

use godot::classes::animation::{TrackType, UpdateMode};
use godot::classes::{Animation, AnimationMixer, Timer};
use godot::prelude::*;

use super::text::is_of_the_addon;

/// An animation may change where the player can go through a node of these classes, or one above it.
const SOLIDS: [&str; 5] = [
    "CollisionObject3D",
    "CollisionShape3D",
    "CollisionPolygon3D",
    "CSGShape3D",
    "GridMap",
];

/// In seconds, of a Timer or of an animation player. Any other node has none.
pub(super) fn longest_pause(node: &Gd<Node>) -> f64 {
    match_class! { node.clone(),
        timer @ Timer => timer.get_wait_time(),
        mixer @ AnimationMixer => {
            let root = mixer.get_node_or_null(&mixer.get_root_node()).filter(|_| !is_of_the_addon(node));
            let names = mixer.get_animation_list();
            let animations = names.as_slice().iter().filter_map(|it| mixer.get_animation(&StringName::from(it)));
            root.map_or(0.0, |root| animations.map(|it| pause_in(&it, &root)).fold(0.0, f64::max))
        },
        _ => 0.0,
    }
}

fn pause_in(animation: &Animation, root: &Node) -> f64 {
    let pause_of = |track| {
        let target = root.get_node_or_null(&animation.track_get_path(track))?;
        let is_scripted = target.get_script().is_some();
        (is_scripted || is_solid(&target)).then_some(())?;
        let keys = 0..animation.track_get_key_count(track);
        let time = |key| animation.track_get_key_time(track, key);
        let glides = match animation.track_get_type(track) {
            TrackType::VALUE => {
                !is_scripted && animation.value_track_get_update_mode(track) != UpdateMode::DISCRETE
            }
            TrackType::METHOD | TrackType::ANIMATION => false,
            _ => true,
        };
        if !glides {
            return keys.map(time).next_back();
        }
        // What glides is seen to move, except between two keys that are alike.
        let value = |key| animation.track_get_key_value(track, key);
        let still = keys.filter(|&it| it == 0 || value(it) == value(it - 1));
        still
            .map(|it| time(it) - if it == 0 { 0.0 } else { time(it - 1) })
            .reduce(f64::max)
    };
    (0..animation.get_track_count())
        .filter_map(pause_of)
        .fold(0.0, f64::max)
}

fn is_solid(node: &Gd<Node>) -> bool {
    let has_below = |class| {
        !node
            .find_children_ex("*")
            .type_(class)
            .owned(false)
            .done()
            .is_empty()
    };
    SOLIDS
        .into_iter()
        .any(|it| node.is_class(it) || has_below(it))
}
