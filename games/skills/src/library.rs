//! The libraries that a kit can `use`.

pub const LIBRARIES: [(&str, &str); 3] = [
    ("common", include_str!("../kits/library/common.kit")),
    ("maplestory", include_str!("../kits/library/maplestory.kit")),
    ("maplestory_job", include_str!("../kits/library/maplestory_job.kit")),
];

/// Marks a library's text among a kit's files, where it stands in for this build's.
pub const LIBRARY: &str = "library:";
