//! Every URL here is refused before a store's client is made.

use super::*;

#[test]
fn a_malformed_url_is_refused_with_the_known_forms_and_creates_nothing() {
    let sandbox = Sandbox::new();
    let urls = [
        "ftp://host/out",
        "s3a://bucket/out",
        "https://user:hush@host/out",
        " s3://bucket/out",
        "s3:/bucket",
        "S3:bucket",
        "s3://",
        "gs:///out",
        "s3://key:hush@bucket/out",
        "az://container/out?sig=hush",
        "s3://bucket//out",
        "s3://bucket/../out",
        "file://host/out",
        "file:out",
        r"C:\out",
        "c:/out",
    ];
    let commands = [
        &["replay", "export", "--out"][..],
        &["replay", "verify", "--checkpoint"],
        &["replay", "stats", "--checkpoint"],
        &["match", "expire", "--finished-before=1d", "--exported-to"],
    ];
    for (url, command) in urls.into_iter().flat_map(|url| commands.map(|command| (url, command))) {
        let (_, error) = sandbox.text(1, &[command, &[url]].concat());
        assert!(error.contains("INVALID_LOCATION") && !error.contains("hush"), "{url}: {error}");
        assert!(["s3://", "gs://", "az://", "file://"].iter().all(|form| error.contains(form)));
    }
    assert_eq!(names(&sandbox, "."), ["tmp"]);
}

#[test]
fn a_file_url_names_a_local_folder_whose_parts_are_compressed_with_zstd() {
    use parquet::file::reader::{FileReader, SerializedFileReader};

    let sandbox = Sandbox::new();
    let _up = sandbox.up();
    create(&sandbox, &FOOLS_MATE);
    let url = format!("file://{}", sandbox.path("out").display());
    assert_eq!(sandbox.json(0, &["replay", "export", "--out", &url])["events"], 9);
    let part = fs::File::open(sandbox.path("out/events/p0-000000.parquet")).unwrap();
    let reader = SerializedFileReader::new(part).unwrap();
    let codec = reader.metadata().row_group(0).column(0).compression();
    assert!(matches!(codec, parquet::basic::Compression::ZSTD(_)), "{codec:?}");
}
