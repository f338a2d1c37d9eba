//! The level check: whether a recorded route still holds in today's level.

mod camera;
mod class;
mod command;
mod report;
mod start;
