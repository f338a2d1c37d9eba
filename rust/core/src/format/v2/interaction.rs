//! The state of an interactor, and of an interactable. An address is from the interactor's mover.

use serde::{Deserialize, Serialize};

/// The memory of a LightfootInteractor.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Interactor {
    pub items: Vec<String>,
    pub hold: Option<Hold>,
    pub touches: Vec<Touch>,
}

/// The button is being held on an interactable. Both times are in seconds.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Hold {
    pub address: String,
    pub elapsed: f64,
    pub length: f64,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Touch {
    pub address: String,
    pub was_admitted: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Interactable {
    pub enabled: bool,
}
