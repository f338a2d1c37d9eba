//! The `LightfootReplay` resource.

use std::sync::Arc;

use godot::global::Error;
use godot::prelude::*;
use lightfoot_core::replay::Replay;

use crate::support::{Field, ToGodotType, refusal_code};

/// A recorded run of one mover: a snapshot of its start, the tick rate, each tick's input, and a
/// checkpoint of where each tick ended.
///
/// A LightfootRecorder makes and plays it. Save it with `ResourceSaver`, like any resource.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct LightfootReplay {
    base: Base<Resource>,
    content: Option<Arc<Replay>>,
    /// The whole replay as bytes, to store or send. Bytes that are damaged are refused with an
    /// error, and an empty array empties the replay.
    #[var(get, set, usage_flags = [STORAGE])]
    data: PhantomVar<PackedByteArray>,
    /// The class of the mover that was recorded. Only that class can play it. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    mover_class: PhantomVar<StringName>,
    /// The physics ticks per second that it was recorded at, and has to be played at. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    tick_rate: PhantomVar<i64>,
    /// Its length in ticks. Divide by `tick_rate` for seconds. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    tick_count: PhantomVar<i64>,
    /// How many ticks the mover had run when the recording began. The level check waits as long,
    /// so that patrols and platforms are where they were. Read-only.
    #[var(get, no_set, usage_flags = [EDITOR, READ_ONLY])]
    start_tick: PhantomVar<i64>,
}

#[godot_api]
impl LightfootReplay {
    /// Takes the `data` of another replay. Use it for bytes from players or a network, since a
    /// resource file can carry scripts. If they are refused, an error says why and nothing changes.
    #[func]
    fn load_data(&mut self, bytes: PackedByteArray) -> Error {
        match Replay::decode(bytes.as_slice()) {
            Ok(replay) => {
                self.replace(Some(replay));
                Error::OK
            }
            Err(why) => {
                let path = self.base().get_path();
                godot_error!("LightfootReplay \"{path}\": the replay was refused: {why}.");
                refusal_code(&why)
            }
        }
    }

    /// The mover's snapshot from before the first tick.
    #[func]
    fn get_snapshot(&self) -> PackedByteArray {
        self.read(|replay| replay.snapshot.as_slice().into())
    }

    /// The mover's global position at the end of each tick, to draw the route.
    #[func]
    fn get_checkpoints(&self) -> PackedVector3Array {
        self.read(|replay| {
            let frames = replay.track.frames();
            frames.map(|frame| frame.position.godot()).collect()
        })
    }

    #[func]
    fn get_data(&self) -> PackedByteArray {
        self.read(|replay| replay.encode().into())
    }

    #[func]
    fn set_data(&mut self, value: PackedByteArray) {
        if value.is_empty() {
            self.replace(None);
        } else {
            self.load_data(value);
        }
    }

    #[func]
    fn get_mover_class(&self) -> StringName {
        let kind = self.read(|replay| replay.mover_class().ok());
        kind.map_or_else(StringName::default, |kind| (&format!("{kind:?}")).into())
    }

    #[func]
    fn get_tick_rate(&self) -> i64 {
        self.read(|replay| replay.tick_rate.into())
    }

    #[func]
    fn get_tick_count(&self) -> i64 {
        self.read(|replay| replay.track.ticks().into())
    }

    #[func]
    fn get_start_tick(&self) -> i64 {
        self.read(|replay| replay.start_tick as i64)
    }
}

impl LightfootReplay {
    pub(crate) fn holding(replay: Replay) -> Gd<Self> {
        let mut resource = Self::new_gd();
        resource.bind_mut().content = Some(Arc::new(replay));
        resource
    }

    pub(crate) fn content(&self) -> Option<Arc<Replay>> {
        self.content.clone()
    }

    fn read<T: Default>(&self, part: impl FnOnce(&Replay) -> T) -> T {
        self.content.as_deref().map(part).unwrap_or_default()
    }

    fn replace(&mut self, replay: Option<Replay>) {
        self.content = replay.map(Arc::new);
        self.base_mut().emit_changed();
    }
}

impl Field<Option<Gd<LightfootReplay>>> for Option<Gd<LightfootReplay>> {
    fn read(&self) -> Self {
        self.clone()
    }

    fn write(&mut self, value: Self) -> Result<(), String> {
        *self = value;
        Ok(())
    }
}
