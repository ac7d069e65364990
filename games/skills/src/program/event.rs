/// A component's position in its kit, which is also its position in the order of dispatch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ComponentId(pub(crate) u16);

impl ComponentId {
    /// Its index in [`Kit::components`](crate::Kit::components).
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// What a player does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Action {
    /// Whom it is for.
    pub name: Target,
    /// Which reducer answers it.
    pub method: Method,
    /// The time of an elapse, in milliseconds; otherwise 0.
    pub payload: f64,
}

/// Whom an action is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// One component.
    Component(ComponentId),
    /// Every component: the name `*`.
    All,
    /// A name that the kit lacks. Nothing answers, but pending callbacks run.
    Unknown,
}

/// The reducers that a player can call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Uses a skill.
    Use,
    /// Stops a channel.
    Stop,
    /// Lets time pass.
    Elapse,
}

impl Method {
    /// The reducer's name.
    pub fn name(self) -> &'static str {
        ["use", "stop", "elapse"][self as usize]
    }
}

impl Action {
    /// Uses a skill, or one that the kit lacks.
    pub fn use_skill(skill: Option<ComponentId>) -> Self {
        Self {
            name: skill.map_or(Target::Unknown, Target::Component),
            method: Method::Use,
            payload: 0.0,
        }
    }

    /// Stops a channel, or one that the kit lacks.
    pub fn stop(skill: Option<ComponentId>) -> Self {
        Self { method: Method::Stop, ..Self::use_skill(skill) }
    }

    /// Lets time pass.
    pub fn elapse(time: f64) -> Self {
        Self { name: Target::All, method: Method::Elapse, payload: time }
    }
}

/// What kind of thing an event is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tag {
    /// A reducer ran and did not reject.
    Accept,
    /// A reducer's requirement was not met.
    Reject,
    /// A component took note of time passing.
    Elapsed,
    /// The player would normally wait.
    Delay,
    /// A channel ended.
    KeydownEnd,
    /// A hit.
    Damage,
    /// Damage over time was put on the target.
    Mob,
    /// Damage over time ticked.
    Dot,
}

impl Tag {
    pub(crate) const ALL: [Self; 8] = {
        use Tag::*;
        [Accept, Reject, Elapsed, Delay, KeydownEnd, Damage, Mob, Dot]
    };

    /// Its name in a signature, such as `global.damage`.
    pub fn name(self) -> &'static str {
        [
            "global.accept",
            "global.reject",
            "global.elapsed",
            "global.delay",
            "global.keydown_end",
            "global.damage",
            "global.mob",
            "global.dot",
        ][self as usize]
    }

    /// The names of the numbers that a listener gets, in the order of [`Event::numbers`].
    pub(crate) fn fields(self) -> &'static [&'static str] {
        match self {
            Self::Accept | Self::Reject | Self::KeydownEnd => &[],
            Self::Elapsed | Self::Delay => &["time"],
            Self::Damage | Self::Dot => &["damage", "hit"],
            Self::Mob => &["damage", "lasting_time", "name"],
        }
    }

    pub(crate) fn bit(self) -> u8 {
        1 << self as u8
    }
}

/// Something that a reducer reports. It becomes an action of the next play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    /// The component that it is from, or that put on the damage over time.
    pub name: ComponentId,
    /// What kind of thing it is.
    pub tag: Tag,
    /// The reducer that gave it, as an index of the kit's methods.
    pub(crate) method: u16,
    /// The length and the start of its modifier among those of its play.
    pub(crate) modifier: (u8, u32),
    pub(crate) numbers: [f64; 2],
}

/// What an event says.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Payload {
    /// Nothing more than its tag.
    None,
    /// The time of a delay or an elapse.
    Time(f64),
    /// A hit, or ticks of damage over time.
    #[non_exhaustive]
    Damage {
        /// The figure of one hit, before the damage formula.
        damage: f64,
        /// The number of hits.
        hit: f64,
    },
    /// Damage over time put on the target.
    #[non_exhaustive]
    Affliction {
        /// The figure of one tick, before the damage formula.
        damage: f64,
        /// How long it lasts.
        lasting_time: f64,
    },
}

impl Event {
    pub(crate) fn new(name: ComponentId, method: u16, tag: Tag, numbers: [f64; 2]) -> Self {
        Self { name, tag, method, modifier: (0, 0), numbers }
    }

    /// What it says.
    pub fn payload(&self) -> Payload {
        let [first, second] = self.numbers;
        match self.tag {
            Tag::Accept | Tag::Reject | Tag::KeydownEnd => Payload::None,
            Tag::Elapsed | Tag::Delay => Payload::Time(first),
            Tag::Damage | Tag::Dot => Payload::Damage { damage: first, hit: second },
            Tag::Mob => Payload::Affliction { damage: first, lasting_time: second },
        }
    }

    /// Its time, if it is a delay that is worth waiting for.
    pub(crate) fn positive_delay(&self) -> Option<f64> {
        (self.tag == Tag::Delay && self.numbers[0] > 0.0).then_some(self.numbers[0])
    }
}
