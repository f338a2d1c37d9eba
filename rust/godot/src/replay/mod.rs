//! Recording a mover's input and playing it back.

mod recorder;
mod resource;
mod saving;
mod session;
mod start;
mod turns;

pub(crate) use recorder::LightfootRecorder;
pub(crate) use resource::LightfootReplay;
pub(crate) use saving::save;
pub(crate) use session::tick_rate;
