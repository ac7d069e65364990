//! Works out which reducers answer each action that can occur.

use std::collections::HashMap;

use super::declarations::Declarations;
use super::files::diagnostic;
use super::signatures::ListenerIndex;
use crate::diagnostic::unknown;
use crate::program::{Entry, Method, Phase, Reducer, Routes, Tag};
use crate::syntax::{Function, Name, Result};
use crate::{ComponentId, Kit};

const MAX_METHODS: usize = 128;
const MAX_LISTENERS: usize = 2000;
const MAX_PATTERNS: usize = 16;
/// Suggestions are chosen from at most this many bytes of signatures.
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
    let listening = linker.listening(&linker.listener_index("*"), "*", ".elapse", &["time"])?;
    routes.elapse = linker.reducers_for(&listening, &["time"], |_, method| method == "elapse")?;
    // The component that tracks damage over time emits its events, under the name of the skill
    // that applied it.
    let each =
        || reducers.iter().zip(&linker.own).flat_map(|(compiled, own)| compiled.iter().zip(own));
    let mut ticking: Vec<_> = each()
        .filter(|(compiled, _)| compiled.tags & Tag::Dot.bit() != 0)
        .map(|(_, own)| own.1.method)
        .collect();
    ticking.sort_unstable();
    ticking.dedup();

    let mut lists = HashMap::new();
    for (component, compiled) in kit.components.iter().zip(reducers) {
        let (id, name) = (component.id, &component.name);
        let by_name = linker.listener_index(name);
        for method in [Method::Use, Method::Stop] {
            let is_own =
                |component: ComponentId, reducer: &str| component == id && reducer == method.name();
            let listening =
                linker.listening(&by_name, name, &format!(".{}", method.name()), &[])?;
            routes.set_direct(id, method, linker.reducers_for(&listening, &[], is_own)?);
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
                let listening = linker.listening(&by_name, name, &rest.concat(), tag.fields())?;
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
        linker.listeners.iter().filter(|listener| listener.payloads.is_empty())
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
            let reducer = |&Compiled { function, entry, .. }: &Compiled<'a>| {
                let method = intern(methods, &function.name)?;
                Ok((function, Reducer { component: ComponentId(index), method, entry }))
            };
            let own = compiled.iter().map(reducer).collect::<Result<Vec<_>>>()?;
            for (signature, Name { text, at }) in
                skill.iter().flat_map(|part| &part.listening_actions)
            {
                if signature.text.split_once('.').is_some_and(|(name, _)| declared.is_absent(name))
                {
                    continue;
                }
                let known = own.iter().map(|(function, _)| &*function.name.text);
                let found = own.iter().find(|(function, _)| function.name.text == *text);
                let &(function, reducer) =
                    found.ok_or_else(|| at.problem(unknown("reducer", text, known)))?;
                linker.add(Listener { signature, function, reducer, payloads: Vec::new() })?;
            }
            linker.own.push(own);
        }
        Ok(linker)
    }

    fn add(&mut self, listener: Listener<'a>) -> Result<()> {
        let Name { text, at } = listener.signature;
        if self.listeners.len() == MAX_LISTENERS
            || (text.starts_with('$') && self.patterns == MAX_PATTERNS)
        {
            return Err(at.problem(format!(
                "a kit has at most {MAX_LISTENERS} listeners, {MAX_PATTERNS} of them with $"
            )));
        }
        self.patterns += usize::from(text.starts_with('$'));
        self.listeners.push(listener);
        Ok(())
    }

    /// The reducers that a player's action runs. A component's listener replaces its own reducer.
    fn reducers_for(
        &self,
        listening: &[usize],
        fields: &[&str],
        is_own: impl Fn(ComponentId, &str) -> bool,
    ) -> Result<Vec<Reducer>> {
        let mut reducers = self.reducers(listening);
        let own = self.own.iter().flatten();
        for &(function, reducer) in own.filter(|(f, own)| is_own(own.component, &f.name.text)) {
            require_fields(function, fields, &function.name)?;
            reducers.push(reducer);
        }
        Ok(first_of_each(reducers))
    }

    fn listener_index(&self, name: &str) -> ListenerIndex<'a> {
        ListenerIndex::of(name, self.listeners.iter().map(|listener| &*listener.signature.text))
    }

    /// The listeners to a name followed by `rest`, which must be able to read its payload.
    fn listening(
        &mut self,
        by_name: &ListenerIndex,
        name: &str,
        rest: &str,
        fields: &'static [&'static str],
    ) -> Result<Vec<usize>> {
        let listening = by_name.listeners(rest);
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
    if index == MAX_METHODS {
        return Err(
            at.problem(format!("a kit's reducers have at most {MAX_METHODS} different names"))
        );
    }
    if index == methods.len() {
        methods.push(text.clone());
    }
    Ok(index as u16)
}
