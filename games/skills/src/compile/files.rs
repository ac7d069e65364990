//! A kit's files, with the libraries that they use.

use unicode_normalization::UnicodeNormalization;

use crate::diagnostic::unknown;
use crate::library::{LIBRARIES, LIBRARY};
use crate::syntax::{Item, Problem, parse};
use crate::{Diagnostic, Kit, KitFile};

/// Each rule and each warning keeps a copy of its file's name.
const MAX_NAME_BYTES: usize = 1000;

/// The files, and their trees with each library ahead of its first user.
pub fn read(given: &[KitFile]) -> Result<(Vec<KitFile>, Vec<Vec<Item>>), Diagnostic> {
    let own = |file: &&KitFile| !file.is_library();
    let bytes = |files: &mut dyn Iterator<Item = &KitFile>| {
        files.map(|file| file.text.len()).sum::<usize>()
    };
    let too_large = bytes(&mut given.iter().filter(own)) > Kit::MAX_BYTES
        || bytes(&mut given.iter()) > 2 * Kit::MAX_BYTES;
    if too_large || given.len() > Kit::MAX_FILES {
        let message = format!(
            "a kit with its changes has at most {} bytes, in {} files",
            Kit::MAX_BYTES,
            Kit::MAX_FILES
        );
        return Err(Diagnostic::new(
            "INVALID_KIT",
            given.first().map_or("", |file| &file.name),
            0,
            message,
        ));
    }
    if given.iter().any(|file| file.name.len() > MAX_NAME_BYTES) {
        let message = format!("the name of a kit's file has at most {MAX_NAME_BYTES} bytes");
        return Err(Diagnostic::new("INVALID_KIT", "", 0, message));
    }
    if !given.iter().any(|file| own(&file)) {
        return Err(Diagnostic::new("INVALID_KIT", "", 0, "there is no kit"));
    }
    let mut reader = Reader { given, files: Vec::new(), trees: Vec::new() };
    for file in given.iter().filter(own) {
        reader
            .add(file.clone())
            .map_err(|problem| diagnostic(&reader.files, "INVALID_KIT", problem))?;
    }
    Ok((reader.files, reader.trees))
}

pub fn diagnostic(files: &[KitFile], reason: &'static str, problem: Problem) -> Diagnostic {
    Diagnostic::new(
        reason,
        &files[usize::from(problem.at.file)].name,
        problem.at.line,
        problem.message,
    )
}

struct Reader<'a> {
    given: &'a [KitFile],
    files: Vec<KitFile>,
    trees: Vec<Vec<Item>>,
}

impl Reader<'_> {
    fn add(&mut self, file: KitFile) -> Result<(), Problem> {
        let text: String = file.text.replace("\r\n", "\n").replace('\r', "\n").nfc().collect();
        let index = self.files.len() as u16;
        self.files.push(file);
        let tree = parse(&text, index)?;
        for item in &tree {
            let Item::Use(library) = item else { continue };
            let name = format!("{LIBRARY}{}", library.text);
            if self.files.iter().any(|file| file.name == name) {
                continue;
            }
            let pinned = self.given.iter().find(|file| file.name == name).map(|file| &*file.text);
            let built_in = || Some(LIBRARIES.iter().find(|(name, _)| *name == library.text)?.1);
            let known = LIBRARIES.map(|(name, _)| name);
            let missing = || library.at.problem(unknown("library", &library.text, known));
            self.add(KitFile::new(name, pinned.or_else(built_in).ok_or_else(missing)?))?;
        }
        self.trees.push(tree);
        Ok(())
    }
}
