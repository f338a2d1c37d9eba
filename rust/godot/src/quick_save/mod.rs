//! The quick save of a level: every part of it, or none.

mod bodies;
mod capture;
mod load;
mod made_up_names;
mod part;
mod saves;
mod script;
mod singleton;
