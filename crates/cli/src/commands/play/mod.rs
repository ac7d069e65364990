//! `teban play`: a game in the terminal. It knows no game.

mod input;
mod lobby;
mod login;
mod requests;
mod screen;
mod session;
mod view;

pub use self::login::{Login, PrivateServer};
use self::session::Session;
pub use self::view::own_seats;
use crate::connection::ConnectionArgs;
use crate::failure::{Failure, Result};
use crate::notation::NotationArgs;
use crate::output::Output;
use crate::position::SetupArgs;
use crate::terms::TermsArgs;

#[derive(clap::Args)]
pub struct Args {
    /// A game's id to create a match, or a match's id to join, resume or watch it
    #[arg(value_name = "GAME|MATCH")]
    target: String,

    /// Join the game's newest open match
    #[arg(long)]
    join: bool,

    /// Resume your newest unfinished match of the game
    #[arg(long, conflicts_with = "join")]
    resume: bool,

    /// The invitation code of a private match
    #[arg(long, conflicts_with_all = ["join", "resume"])]
    code: Option<String>,

    /// Play as a guest of the server. This is the default with --url and no token
    #[arg(long, conflicts_with = "as_player")]
    guest: bool,

    #[command(flatten)]
    notation: NotationArgs,

    #[command(flatten)]
    setup: SetupArgs,

    #[command(flatten)]
    terms: TermsArgs,

    #[command(flatten)]
    connection: ConnectionArgs,
}

impl Args {
    fn match_id(&self) -> Option<&str> {
        uuid::Uuid::try_parse(&self.target).is_ok().then_some(&self.target)
    }

    fn creates(&self) -> bool {
        self.match_id().is_none() && !self.join && !self.resume
    }

    fn check(&self) -> Result {
        let has_terms = self.terms != TermsArgs::default() || self.setup != SetupArgs::default();
        let problem = if has_terms && !self.creates() {
            "the setup, seats and clocks can be given only for a new match"
        } else if self.match_id().is_some() && (self.join || self.resume) {
            "--join and --resume go with a game; a match's id needs neither"
        } else if self.match_id().is_none() && self.code.is_some() {
            "--code goes with a match's id"
        } else {
            return Ok(());
        };
        Err(Failure::new(Failure::WRONG_USAGE, problem))
    }
}

pub async fn run(args: Args, output: &Output) -> Result {
    args.check()?;
    let stop = teban_runtime::stop_signal()?;
    let dir = args.connection.data_dir()?;
    let needs_others = args.join || args.guest || !args.terms.seating.is_solo();
    let mut server = None;
    if !needs_others {
        server = PrivateServer::start_if_needed(&args.connection, &dir, output).await?;
    }

    let mut session = None;
    let play = async {
        let as_guest = args.guest || args.connection.lacks_token().await;
        let login = Login::connect(&args.connection, as_guest).await?;
        let match_id = lobby::create_or_join(&args, &login).await?;
        session.insert(Session::new(login, &match_id, &args.notation, output)).run().await
    };
    let played = tokio::select! {
        biased;
        () = stop => Ok(()),
        failure = PrivateServer::supervise(server.as_mut(), output) => Err(failure),
        played = play => played,
    };
    // The session's streams must close first, or the server would wait for them.
    let played = played.and(session.map_or(Ok(()), Session::leave));
    played.and(PrivateServer::stop(server).await)
}
