//! Compiles the contracts with protox, so that no `protoc` is needed.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

const SERVICES: [&str; 7] = [
    "teban/gateway/v1/feed.proto",
    "teban/gateway/v1/match.proto",
    "teban/gateway/v1/player.proto",
    "teban/gateway/v1/simulation.proto",
    "teban/history/v1/history.proto",
    "teban/rules/v1/rules.proto",
    "teban/simulation/v1/simulation.proto",
];

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=teban");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    for package in ["gateway", "history", "rules", "simulation"] {
        let files = SERVICES.into_iter().filter(|file| file.split('/').nth(1) == Some(package));
        fs::write(
            out.join(format!("{package}.bin")),
            compile(files)?.encode_file_descriptor_set(),
        )?;
    }
    let compiler = compile(SERVICES)?;
    fs::write(out.join("event_kinds.rs"), event_kinds(&compiler).ok_or("no oneof Event.kind")?)?;
    let serde = "#[derive(serde::Serialize, serde::Deserialize)]";
    tonic_prost_build::configure()
        .enum_attribute(".teban.log.v1.MatchStatus", serde)
        .enum_attribute(".teban.log.v1.OfferKind", serde)
        .enum_attribute(".teban.log.v1.RatingStatus", serde)
        .build_transport(false)
        .codec_path("crate::codec::Codec")
        .extern_path(".google.protobuf.Struct", "crate::Object")
        // A repeated request must have the same bytes, so labels are kept in order.
        .btree_map("labels")
        .bytes(".teban.history.v1.TunnelRequest.data")
        .bytes(".teban.history.v1.TunnelResponse.data")
        .bytes(".teban.rules.v1.State.data")
        .compile_fds(compiler.file_descriptor_set())?;
    Ok(())
}

/// A call of the macro in `src/kinds.rs`, with the Rust variant and the name of each event kind.
fn event_kinds(compiler: &protox::Compiler) -> Option<String> {
    let event = compiler.descriptor_pool().get_message_by_name("teban.log.v1.Event")?;
    let oneof = event.oneofs().find(|oneof| oneof.name() == "kind")?;
    let kinds = oneof.fields().map(|field| {
        let words = field.name().split('_').map(|word| word[..1].to_uppercase() + &word[1..]);
        format!("{} = {:?},", String::from_iter(words), field.name())
    });
    Some(format!("event_kinds! {{ {} }}", String::from_iter(kinds)))
}

fn compile<'a>(
    files: impl IntoIterator<Item = &'a str>,
) -> Result<protox::Compiler, protox::Error> {
    let mut compiler = protox::Compiler::new(["."])?;
    compiler.include_imports(true).include_source_info(true).open_files(files)?;
    Ok(compiler)
}
