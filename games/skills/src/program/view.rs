/// A number that a component gives about itself. It is 0 if the component has no such view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum View {
    /// Validity: not 0 if a policy may use it now.
    Usable,
    /// Validity: the time until it is ready.
    Cooldown,
    /// The time left of its buff or ticker.
    Running,
    /// Its stacks or charges.
    Stacks,
    /// The time left of its channel.
    Keydown,
}

impl View {
    pub(crate) const ALL: [Self; 5] =
        [Self::Usable, Self::Cooldown, Self::Running, Self::Stacks, Self::Keydown];

    /// Its name in a kit.
    pub fn name(self) -> &'static str {
        ["usable", "cooldown", "running", "stacks", "keydown"][self as usize]
    }
}
