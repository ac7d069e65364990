//! Fits a model to the records of self-play: the network to what came of each position, and the
//! priors to the moves that the search chose.

mod adam;
mod blokus;
mod gradient;
mod shogi;

use std::path::PathBuf;

use serde_json::json;
use teban_search::{Cpu, Learnable, MAX_SEATS, Model, Node, Rng};

use self::adam::Adam;
use self::gradient::Gradient;
use crate::Result;
use crate::record::{self, Record};
use crate::subject::Subject;

const BATCH: usize = 256;
/// One game in this many is kept out of the fit, to measure it.
const HELD_OUT: usize = 40;

#[derive(clap::Args)]
pub struct Args {
    subject: Subject,
    /// Files that `play` wrote. With none, the model is a random one to begin with
    records: Vec<PathBuf>,
    /// The model to go on from, in place of a random one
    #[arg(long)]
    model: Option<PathBuf>,
    /// Where to write the model
    #[arg(long)]
    output: PathBuf,
    /// The passes over the records. The priors are fitted in the last
    #[arg(long, default_value_t = 2)]
    epochs: usize,
    /// The learning rate of the network at the start. It falls to 0
    #[arg(long, default_value_t = 0.0005)]
    rate: f32,
    /// How much a position's target depends on the later positions, from 0 to 1
    #[arg(long, default_value_t = 0.8)]
    lambda: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What one position of a game teaches.
pub trait Example: Sized {
    type Position: Learnable<Move: PartialEq>;

    fn of_game(record: &Record, model: &Model, lambda: f32) -> Result<Vec<Self>>;

    fn position(&self) -> &Self::Position;

    /// The loss of the network's outputs and its derivatives, if the position has a target.
    fn loss(&self, outputs: [f32; MAX_SEATS]) -> Option<(f32, [f32; MAX_SEATS])>;

    /// The move that the search chose and the others that get priors, if the first is among them.
    fn choice(&self) -> Option<(Move<Self>, Vec<Move<Self>>)>;
}

type Move<E> = <<E as Example>::Position as Node>::Move;

pub fn run(args: &Args) -> Result {
    let mut rng = Rng::with_seed(args.seed);
    let mut model = match &args.model {
        Some(path) => args.subject.read_model(path)?,
        None => random_model(args.subject, &mut rng),
    };
    match args.subject {
        Subject::Shogi => fit::<shogi::ShogiExample>(args, &mut model, &mut rng)?,
        _ => fit::<blokus::BlokusExample>(args, &mut model, &mut rng)?,
    }
    let unwritable = |error| format!("cannot write {}: {error}", args.output.display());
    Ok(std::fs::write(&args.output, model.to_bytes()).map_err(unwritable)?)
}

/// Its outputs are all 0, but its units differ, so that they can learn different things.
fn random_model(subject: Subject, rng: &mut Rng) -> Model {
    let (shape, mut model) = (subject.shape(), Model::zeroed(subject.shape()));
    for (index, row) in model.rows[..shape.bias_row()].iter_mut().enumerate() {
        let (spread, first) = if index < shape.inputs { (0.08, 1) } else { (0.5, 0) };
        row.0[first..].fill_with(|| spread * (rng.f32() - 0.5));
    }
    model
}

fn fit<E: Example>(args: &Args, model: &mut Model, rng: &mut Rng) -> Result {
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for path in &args.records {
        for (number, record) in record::read(path)?.iter().enumerate() {
            let examples = if number % HELD_OUT == 1 { &mut held_out } else { &mut training };
            let named = |error| format!("{}:{}: {error}", path.display(), number + 1);
            examples.extend(E::of_game(record, model, args.lambda).map_err(named)?);
        }
    }
    let (mut gradient, mut adam) = (Gradient::new(model.shape), Adam::new(model.shape));
    let mut order: Vec<_> = training.iter().collect();
    let (before, batches) = (losses(model, &held_out), order.len().div_ceil(BATCH));
    for epoch in (0..args.epochs).rev() {
        rng.shuffle(&mut order);
        for (done, batch) in order.chunks(BATCH).enumerate() {
            let left = 1.0 - done as f32 / batches as f32;
            let rate = args.rate * (epoch as f32 + left) / args.epochs as f32;
            Cpu::best().run(
                #[inline(always)]
                || {
                    for &example in batch {
                        gradient.add_value(model, example);
                    }
                    adam.step_network(model, &mut gradient.sums, rate);
                },
            );
            if epoch == 0 {
                batch.iter().for_each(|&example| _ = gradient.add_choice(model, example, rng));
                adam.step_priors(model, &mut gradient.sums, left);
            }
        }
    }
    let after = losses(model, &held_out);
    let [value, priors] = [0, 1].map(|at| json!({"before": before[at], "after": after[at]}));
    println!("{}", json!({"positions": training.len(), "value_loss": value, "prior_loss": priors}));
    Ok(())
}

/// The mean loss of the network, and that of the priors.
fn losses<E: Example>(model: &Model, examples: &[E]) -> [f32; 2] {
    let (mut gradient, mut rng) = (Gradient::new(model.shape), Rng::with_seed(0));
    let mean = |losses: Vec<f32>| losses.iter().sum::<f32>() / losses.len() as f32;
    let values = examples.iter().filter_map(|example| gradient.add_value(model, example)).collect();
    let choices =
        examples.iter().filter_map(|example| gradient.add_choice(model, example, &mut rng));
    [mean(values), mean(choices.collect())]
}
