//! A history service and a rules service in memory, which note the calls that they get.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};

use prost::Message;
use teban_proto::game::v1::{Game, Step, Variant, Violation, step};
use teban_proto::history::v1::*;
use teban_proto::log::v1::Event;
use teban_proto::rules::v1::point::Base;
use teban_proto::rules::v1::*;
use teban_runtime::{Upstream, failure};
use tonic::body::Body;
use tonic::transport::server::TcpIncoming;
use tonic::{Code, Status};
use tower::service_fn;

#[derive(Default)]
pub struct Services {
    /// The names of the calls so far.
    pub calls: Vec<String>,
    pub matches: HashMap<String, Vec<Event>>,
    receipts: HashMap<(String, String), Receipt>,
    /// Every append loses to another writer.
    pub always_conflicts: bool,
    /// The rules cannot read their own states, like a replica of another version.
    pub has_lost_states: bool,
    pub rules_fail: bool,
}

#[derive(Clone)]
pub struct Fake {
    services: Arc<Mutex<Services>>,
    pub upstream: Upstream,
}

impl Fake {
    pub fn start() -> Self {
        let incoming =
            TcpIncoming::bind(([127, 0, 0, 1], 0).into()).unwrap().with_nodelay(Some(true));
        let url = incoming.local_addr().unwrap().to_string().parse().unwrap();
        let fake =
            Self { services: Arc::default(), upstream: Upstream::new(&url, None, None).unwrap() };
        let served = fake.clone();
        let service = service_fn(move |request| served.clone().route(request));
        tokio::spawn(tonic::transport::Server::builder().serve_with_incoming(service, incoming));
        fake
    }

    pub fn services(&self) -> MutexGuard<'_, Services> {
        self.services.lock().unwrap()
    }

    /// The calls since it was last asked.
    pub fn take_calls(&self) -> Vec<String> {
        std::mem::take(&mut self.services().calls)
    }

    async fn route(self, request: http::Request<Body>) -> Result<http::Response<Body>, Infallible> {
        let name = request.uri().path().rsplit('/').next().unwrap().to_owned();
        self.services().calls.push(name.clone());
        Ok(match name.as_str() {
            "Append" => self.unary(request, Services::append).await,
            "ReadMatch" => self.unary(request, Services::read_match).await,
            "ReadMissed" => self.unary(request, Services::read_missed).await,
            "ReadShortMatches" => self.unary(request, Services::read_short_matches).await,
            "GetCreator" => {
                self.unary(request, |_, _: GetCreatorRequest| Ok(GetCreatorResponse::default()))
                    .await
            }
            "Poll" => self.unary(request, Services::poll).await,
            "ListGames" => self.unary(request, Services::list_games).await,
            "Start" => self.unary(request, Services::start).await,
            "Judge" => self.unary(request, Services::judge).await,
            "View" => self.unary(request, Services::view).await,
            _ => Status::unimplemented(name).into_http(),
        })
    }

    async fn unary<Q: Message + Default + 'static, A: Message + 'static>(
        &self,
        request: http::Request<Body>,
        answer: fn(&mut Services, Q) -> Result<A, Status>,
    ) -> http::Response<Body> {
        let handler = service_fn(|request: tonic::Request<Q>| {
            std::future::ready(
                answer(&mut self.services(), request.into_inner()).map(tonic::Response::new),
            )
        });
        tonic::server::Grpc::new(tonic_prost::ProstCodec::default()).unary(handler, request).await
    }
}

fn mark(events: &[Event]) -> Option<Mark> {
    events.last().map(|last| Mark { version: last.version, tag: 1 })
}

fn after(events: &[Event], mark: Option<Mark>) -> Vec<Event> {
    events[mark.unwrap_or_default().version as usize..].to_vec()
}

impl Services {
    fn append(&mut self, request: AppendRequest) -> Result<AppendResponse, Status> {
        let results = request.appends.into_iter().map(|append| {
            let events = self.matches.entry(append.match_id.clone()).or_default();
            let key = (append.match_id, append.request_id);
            let status = match self.receipts.get(&key) {
                Some(receipt) if receipt.fingerprint == append.fingerprint => {
                    AppendStatus::Duplicate
                }
                Some(_) => AppendStatus::IdReused,
                None if append.after != mark(events) || self.always_conflicts => {
                    AppendStatus::Conflict
                }
                None => {
                    let first_version = events.len() as i32 + 1;
                    events.extend(append.events);
                    let (fingerprint, last_version) = (append.fingerprint, events.len() as i32);
                    self.receipts.insert(key, Receipt { fingerprint, first_version, last_version });
                    AppendStatus::Stored
                }
            };
            AppendResult { status: status.into(), mark: mark(events), problem: String::new() }
        });
        Ok(AppendResponse { results: results.collect() })
    }

    fn read_match(&mut self, request: ReadMatchRequest) -> Result<ReadMatchResponse, Status> {
        let missing = || failure(Code::NotFound, "MATCH_NOT_FOUND", "");
        let events = self.matches.get(&request.match_id).ok_or_else(missing)?;
        Ok(ReadMatchResponse {
            from_start: request.after.is_none(),
            events: after(events, request.after),
            mark: mark(events),
            receipt: self.receipts.get(&(request.match_id, request.request_id)).copied(),
            ..Default::default()
        })
    }

    fn read_missed(&mut self, request: ReadMissedRequest) -> Result<ReadMissedResponse, Status> {
        let results = request.matches.into_iter().map(|known| {
            let events = &self.matches[&known.match_id];
            Missed { events: after(events, known.after), mark: mark(events) }
        });
        Ok(ReadMissedResponse { results: results.collect() })
    }

    fn read_short_matches(
        &mut self,
        request: ReadShortMatchesRequest,
    ) -> Result<ReadShortMatchesResponse, Status> {
        let matches = request.match_ids.iter().map(|id| {
            let events = self.matches.get(id).cloned().unwrap_or_default();
            ShortMatch { mark: mark(&events), events }
        });
        Ok(ReadShortMatchesResponse { matches: matches.collect() })
    }

    fn poll(&mut self, _: PollRequest) -> Result<PollResponse, Status> {
        Ok(PollResponse { time: Some(std::time::SystemTime::now().into()), ..Default::default() })
    }

    fn list_games(&mut self, _: ListGamesRequest) -> Result<ListGamesResponse, Status> {
        let variants = vec![Variant { seats: vec![Default::default(); 2], ..Default::default() }];
        Ok(ListGamesResponse {
            games: vec![Game { id: "toy".into(), variants, ..Default::default() }],
        })
    }

    fn start(&mut self, request: StartRequest) -> Result<StartResponse, Status> {
        let (standing, state) = (standing(0), state(0));
        Ok(StartResponse { setup: request.setup, standing, state, ..Default::default() })
    }

    fn view(&mut self, request: ViewRequest) -> Result<ViewResponse, Status> {
        Ok(match self.count_steps(request.point) {
            Ok(steps) => ViewResponse { standing: standing(steps), ..Default::default() },
            Err(violation) => ViewResponse { violation, ..Default::default() },
        })
    }

    /// Two seats take turns, and any action is legal except "illegal".
    fn judge(&mut self, request: JudgeRequest) -> Result<JudgeResponse, Status> {
        let verdict = |Case { point, steps, .. }| {
            let count = self.count_steps(point)?;
            let Step { seat, kind: Some(step::Kind::Action(action)) } = &steps[0] else { panic!() };
            if *seat != i32::from(count % 2) {
                return Err(violation("NOT_YOUR_TURN"));
            } else if action.text == "illegal" {
                return Err(violation("ILLEGAL"));
            }
            let ruling = Ruling {
                text: action.text.clone(),
                standing: standing(count + 1),
                ..Default::default()
            };
            Ok(Verdict { rulings: vec![ruling], state: state(count + 1), violation: None })
        };
        let refusal = |violation| Verdict { violation, ..Default::default() };
        let verdicts = request.cases.into_iter().map(|case| verdict(case).unwrap_or_else(refusal));
        Ok(JudgeResponse { verdicts: verdicts.collect() })
    }

    fn count_steps(&self, point: Option<Point>) -> Result<u8, Option<Violation>> {
        let Point { base, steps, .. } = point.unwrap();
        match base.unwrap() {
            _ if self.rules_fail => Err(violation("RULES_FAILED")),
            Base::State(_) if self.has_lost_states => Err(violation("UNKNOWN_STATE")),
            Base::State(state) => Ok(state.data[0] + steps.len() as u8),
            Base::Setup(_) => Ok(steps.len() as u8),
        }
    }
}

fn standing(steps: u8) -> Option<Standing> {
    Some(Standing {
        seats_to_move: vec![(steps % 2).into()],
        scores: vec![steps.into(), 0.0],
        ..Default::default()
    })
}

fn state(steps: u8) -> Option<State> {
    Some(State { data: vec![steps].into(), ..Default::default() })
}

fn violation(reason: &str) -> Option<Violation> {
    Some(Violation {
        reason: reason.into(),
        message: "in the game's words".into(),
        ..Default::default()
    })
}
