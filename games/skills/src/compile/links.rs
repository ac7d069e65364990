//! Works out which reducers answer each action that can occur.

use std::collections::HashMap;

use super::declarations::Declarations;
use super::files::diagnostic;
use super::signatures::Audience;
use crate::diagnostic::unknown;
use crate::engine::{Entry, Method, Phase, Reducer, Routes, Tag};
use crate::syntax::{Function, Name, Result};
use crate::{ComponentId, Kit};

const MOST_METHODS: usize = 128;
const MOST_LISTENERS: usize = 2000;
const MOST_PATTERNS: usize = 16;
/// The bytes of signatures among which a suggestion is sought.
const MAX_SUGGESTED_BYTES: usize = 100_000;

pub struct Compiled<'a> {
    pub function: &'a Function,
    pub entry: Entry,
    /// A bit for each tag that it can give.
    pub tags: u8,
}

struct Listener<'a> {
    signature: &'a Name,
    function: &'a Function,
    reducer: Reducer,
    /// The fields of each kind of payload that it gets; none if it can never fire.
    payloads: Vec<&'static [&'static str]>,
}

struct Linker<'a> {
    listeners: Vec<Listener<'a>>,
    patterns: usize,
    /// Each component's own reducers.
    own: Vec<Vec<(&'a Function, Reducer)>>,
    /// The first signatures, for suggestions.
    signatures: Vec<String>,
    signature_bytes: usize,
}

pub fn link(declared: &Declarations, reducers: &[Vec<Compiled>], kit: &mut Kit) -> Result<()> {
    let mut linker = Linker::new(declared, reducers, &mut kit.methods)?;
    let mut routes = Routes::new(reducers.len());
    let listening = linker.listening(&linker.audience("*"), "*", ".elapse", &["time"])?;
    routes.elapse = linker.answering(&listening, &["time"], |_, method| method == "elapse")?;
    // Whoever keeps the damage over time gives its events, under the name of the skill that put it on.
    let each =
        || reducers.iter().zip(&linker.own).flat_map(|(compiled, own)| compiled.iter().zip(own));
    let mut ticking: Vec<_> = each()
        .filter(|(it, _)| it.tags & Tag::Dot.bit() != 0)
        .map(|(_, own)| own.1.method)
        .collect();
    ticking.sort_unstable();
    ticking.dedup();

    let mut lists = HashMap::new();
    for (component, compiled) in kit.components.iter().zip(reducers) {
        let (id, name) = (component.id, &component.name);
        let audience = linker.audience(name);
        for method in [Method::Use, Method::Stop] {
            let is_own =
                |component: ComponentId, reducer: &str| component == id && reducer == method.name();
            let listening =
                linker.listening(&audience, name, &format!(".{}", method.name()), &[])?;
            routes.set_direct(id, method, linker.answering(&listening, &[], is_own)?);
        }
        let mut events = Vec::new();
        for (compiled, (_, reducer)) in compiled.iter().zip(&linker.own[id.index()]) {
            let tags = Tag::ALL
                .into_iter()
                .filter(|&tag| tag != Tag::Dot && compiled.tags & tag.bit() != 0);
            events.extend(tags.map(|tag| (reducer.method, tag)));
        }
        if events.iter().any(|&(_, tag)| tag == Tag::Mob) {
            events.extend(ticking.iter().map(|&method| (method, Tag::Dot)));
        }
        for (method, tag) in events {
            for (phase, word) in [(Phase::Emitted, "emitted"), (Phase::Done, "done")] {
                let rest = [".", &kit.methods[usize::from(method)], ".", word, ".", tag.name()];
                let listening = linker.listening(&audience, name, &rest.concat(), tag.fields())?;
                if !listening.is_empty() {
                    let list = *lists.entry(listening).or_insert_with_key(|listening| {
                        routes.add_list(first_of_each(linker.reducers(listening)))
                    });
                    routes.add_callback(id, (method, tag, phase), list);
                }
            }
        }
    }
    kit.routes = routes;
    for Listener { signature: Name { text, at }, .. } in
        linker.listeners.iter().filter(|it| it.payloads.is_empty())
    {
        // Suggestions are slow, and nobody reads more than a few.
        let known = linker.signatures.iter().map(String::as_str).take(if kit.warnings.len() < 10 {
            5000
        } else {
            0
        });
        let problem =
            at.problem(format!("this listener can never fire: {}", unknown("action", text, known)));
        kit.warnings.push(diagnostic(&kit.files, "DEAD_LISTENER", problem));
    }
    Ok(())
}

impl<'a> Linker<'a> {
    fn new(
        declared: &Declarations<'a>,
        reducers: &[Vec<Compiled<'a>>],
        methods: &mut Vec<String>,
    ) -> Result<Self> {
        let mut linker = Self {
            listeners: vec![],
            patterns: 0,
            own: vec![],
            signatures: vec![],
            signature_bytes: 0,
        };
        for ((skill, compiled), index) in declared.skills.iter().zip(reducers).zip(0..) {
            let reducer = |it: &Compiled<'a>| {
                let method = intern(methods, &it.function.name)?;
                Ok((
                    it.function,
                    Reducer { component: ComponentId(index), method, entry: it.entry },
                ))
            };
            let own = compiled.iter().map(reducer).collect::<Result<Vec<_>>>()?;
            for (signature, Name { text, at }) in
                skill.iter().flat_map(|part| &part.listening_actions)
            {
                if signature.text.split_once('.').is_some_and(|it| declared.is_absent(it.0)) {
                    continue;
                }
                let missing =
                    || at.problem(unknown("reducer", text, own.iter().map(|it| &*it.0.name.text)));
                let &(function, reducer) =
                    own.iter().find(|it| it.0.name.text == *text).ok_or_else(missing)?;
                linker.add(Listener { signature, function, reducer, payloads: Vec::new() })?;
            }
            linker.own.push(own);
        }
        Ok(linker)
    }

    fn add(&mut self, listener: Listener<'a>) -> Result<()> {
        let Name { text, at } = listener.signature;
        if self.listeners.len() == MOST_LISTENERS
            || (text.starts_with('$') && self.patterns == MOST_PATTERNS)
        {
            return Err(at.problem(format!(
                "a kit has at most {MOST_LISTENERS} listeners, {MOST_PATTERNS} of them with $"
            )));
        }
        self.patterns += usize::from(text.starts_with('$'));
        self.listeners.push(listener);
        Ok(())
    }

    /// The reducers for a player's action: each component's own, unless it listens for it.
    fn answering(
        &self,
        listening: &[usize],
        fields: &[&str],
        is_own: impl Fn(ComponentId, &str) -> bool,
    ) -> Result<Vec<Reducer>> {
        let mut reducers = self.reducers(listening);
        for &(function, reducer) in
            self.own.iter().flatten().filter(|(it, own)| is_own(own.component, &it.name.text))
        {
            require_fields(function, fields, &function.name)?;
            reducers.push(reducer);
        }
        Ok(first_of_each(reducers))
    }

    fn audience(&self, name: &str) -> Audience<'a> {
        Audience::of(name, self.listeners.iter().map(|it| &*it.signature.text))
    }

    /// The listeners to a name followed by `rest`, which must be able to read its payload.
    fn listening(
        &mut self,
        audience: &Audience,
        name: &str,
        rest: &str,
        fields: &'static [&'static str],
    ) -> Result<Vec<usize>> {
        let listening = audience.listeners(rest);
        for &index in &listening {
            let listener = &mut self.listeners[index];
            if !listener.payloads.contains(&fields) {
                require_fields(listener.function, fields, listener.signature)?;
                listener.payloads.push(fields);
            }
        }
        if self.signature_bytes < MAX_SUGGESTED_BYTES {
            self.signature_bytes += name.len() + rest.len();
            self.signatures.push([name, rest].concat());
        }
        Ok(listening)
    }

    fn reducers(&self, listening: &[usize]) -> Vec<Reducer> {
        listening.iter().map(|&index| self.listeners[index].reducer).collect()
    }
}

/// An action runs at most one reducer of a component, and visits them in kit order.
fn first_of_each(mut reducers: Vec<Reducer>) -> Vec<Reducer> {
    reducers.sort_by_key(|reducer| reducer.component);
    reducers.dedup_by_key(|reducer| reducer.component);
    reducers.shrink_to_fit();
    reducers
}

fn require_fields(reducer: &Function, fields: &[&str], place: &Name) -> Result<()> {
    let Some(absent) = reducer.params.iter().find(|param| !fields.contains(&&*param.text)) else {
        return Ok(());
    };
    let (name, field) = (&reducer.name.text, &absent.text);
    Err(place
        .at
        .problem(format!("reducer {name} reads {field}, which this action's payload lacks")))
}

fn intern(methods: &mut Vec<String>, Name { text, at }: &Name) -> Result<u16> {
    let index = methods.iter().position(|known| known == text).unwrap_or(methods.len());
    if index == MOST_METHODS {
        return Err(
            at.problem(format!("a kit's reducers have at most {MOST_METHODS} different names"))
        );
    }
    if index == methods.len() {
        methods.push(text.clone());
    }
    Ok(index as u16)
}
