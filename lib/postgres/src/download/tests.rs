use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::atomic::{AtomicUsize, Ordering};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempDir;

use super::*;
use crate::binaries;
use crate::system::System;

const ASSET: &str = concat!("/16.13.0/postgresql-16.13.0-", env!("TARGET"), ".tar.gz");

struct Mock {
    download: Download,
    requests: Arc<AtomicUsize>,
    _folder: TempDir,
}

/// Serves the files on loopback, and answers 404 to any other path.
fn serve(files: Vec<(String, Vec<u8>)>) -> Mock {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let releases = format!("http://{}", listener.local_addr().unwrap());
    let requests = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&requests);
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map(Result::unwrap);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            counter.fetch_add(1, Ordering::SeqCst);
            let file = files.iter().find(|(path, _)| head[0].split(' ').nth(1) == Some(path));
            let (status, body) =
                file.map_or(("404 Not Found", &[][..]), |(_, body)| ("200 OK", body));
            write!(
                stream,
                "HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n",
                body.len()
            )
            .unwrap();
            stream.write_all(body).unwrap();
        }
    });
    let folder = TempDir::new().unwrap();
    fs::set_permissions(&folder, Permissions::from_mode(0o755)).unwrap();
    let (cache, time_zones) = (folder.path().join("a/cache"), folder.path().to_owned());
    File::create(time_zones.join("UTC")).unwrap();
    Mock {
        download: Download { releases, proxy: None, cache, time_zones },
        requests,
        _folder: folder,
    }
}

fn release(archive: Vec<u8>, checksum: &str) -> Mock {
    serve(vec![
        (format!("{ASSET}.sha256"), format!("{checksum}  postgresql.tar.gz\n").into()),
        (ASSET.into(), archive),
    ])
}

/// A release of the installed programs, each as `edit` leaves it.
fn release_of_installed_programs(edit: impl Fn(&str, &mut [u8])) -> Mock {
    let installed = binaries::find(None).unwrap();
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::none()));
    for name in ["initdb", "postgres"] {
        let mut program = fs::read(installed.join(name)).unwrap();
        edit(name, &mut program);
        let mut header = tar::Header::new_gnu();
        header.set_size(program.len() as u64);
        header.set_mode(0o755);
        archive.append_data(&mut header, format!("postgresql/bin/{name}"), &program[..]).unwrap();
    }
    let archive = archive.into_inner().unwrap().finish().unwrap();
    let checksum = sha256(&archive);
    release(archive, &checksum)
}

/// Checks what every failed download has in common, and returns the message.
fn refusal(mock: &Mock) -> String {
    let message = binaries::choose_or_download(&[], None, &mock.download).unwrap_err().to_string();
    assert!(message.ends_with(&System::detect().advice(None)), "{message}");
    let mut cached =
        fs::read_dir(&mock.download.cache).unwrap().map(|entry| entry.unwrap().file_name());
    assert!(!cached.any(|name| name.to_string_lossy().starts_with("postgresql")));
    message
}

#[test]
fn racing_and_later_starts_share_one_download_that_runs() {
    let mock = release_of_installed_programs(|_, _| {});
    let obtain = || binaries::choose_or_download(&[], None, &mock.download).unwrap();
    std::thread::scope(|scope| {
        scope.spawn(obtain);
        scope.spawn(obtain);
    });
    assert!(obtain().starts_with(mock.download.cache.canonicalize().unwrap()));
    assert_eq!(mock.requests.load(Ordering::SeqCst), 2, "the archive and its checksum");
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn a_build_that_cannot_run_names_all_that_it_lacks_and_the_install_command() {
    let mut mock = release_of_installed_programs(|name, program| {
        let renamed: &[_] = match name {
            "postgres" => &[("libm.so.6", "libM.so.6"), ("libc.so.6", "libC.so.6")],
            _ => &[("libpq.so.5", "libPQ.so.5")],
        };
        for (old, new) in renamed {
            let start = program.windows(old.len()).position(|bytes| bytes == old.as_bytes());
            program[start.expect(old)..][..new.len()].copy_from_slice(new.as_bytes());
        }
    });
    mock.download.time_zones.push("absent");
    for data in [None, Some(MAJOR)] {
        let error =
            binaries::choose_or_download(&[], data, &mock.download).unwrap_err().to_string();
        assert!(error.contains("lacks libC.so.6, libM.so.6, libPQ.so.5, tzdata"), "{error}");
        assert!(error.ends_with(&System::detect().advice(data)), "{error}");
    }
    assert_eq!(mock.requests.load(Ordering::SeqCst), 2, "it is downloaded once");
}

#[test]
fn an_archive_with_a_wrong_checksum_is_refused() {
    assert!(refusal(&release(b"tampered".into(), &sha256(b"original"))).contains("checksum"));
}

#[test]
fn a_download_that_is_no_archive_is_refused() {
    let checksum_of_abc = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD";
    assert!(refusal(&release(b"abc".into(), checksum_of_abc)).contains("cannot unpack"));
}

#[test]
fn a_missing_release_gives_the_install_command() {
    assert!(refusal(&serve(Vec::new())).contains("status: 404"));
}

#[test]
fn nothing_is_downloaded_for_data_of_another_version() {
    let mock = serve(Vec::new());
    let error = binaries::choose_or_download(&[], Some(14), &mock.download).unwrap_err();
    assert!(error.to_string().contains("Postgres 14 was not found"), "{error}");
    assert_eq!(mock.requests.load(Ordering::SeqCst), 0);
}
