//! Drawing in a 3D world: `Lightfoot.debug_draw`, and the tools that the editor draws with too.

mod canvas;
mod caption_layout;
mod node_list;
mod overlay;
mod senses;
mod sketch;
mod trail;

pub(crate) use canvas::Canvas;
pub(crate) use node_list::NodeList;
pub(crate) use overlay::{clear, draw_tick};
pub(crate) use sketch::{Sketch, circle, curve};
