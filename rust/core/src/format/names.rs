//! The names that Godot makes up for nodes, such as `@Node3D@57`. They differ from run to run, so
//! nothing stores them now, but releases have.

/// The class in a made-up name. `None` for any other name.
pub fn made_up_class(name: &str) -> Option<&str> {
    Some(name.strip_prefix('@')?.split_once('@')?.0)
}

/// The stored name of an ability that nobody named: the `number`th such of its class on its mover.
pub fn nameless_ability(class: &str, number: usize) -> String {
    format!("@{class}#{number}")
}

/// What one mover's abilities are called now, for their stored names in tree order. A name may come
/// more than once.
pub fn ability_names<'a>(stored: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = Vec::new();
    let rename = |name: &'a str| {
        let Some(class) = made_up_class(name) else {
            return name.to_owned();
        };
        let alike = seen.iter().filter(|&&it| made_up_class(it) == Some(class));
        let number = alike.take_while(|&&it| it != name).count();
        seen.extend((!seen.contains(&name)).then_some(name));
        nameless_ability(class, number)
    };
    stored.into_iter().map(rename).collect()
}
