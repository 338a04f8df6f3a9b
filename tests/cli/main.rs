//! The program as a user meets it. One binary, so that it links once.

mod as_published;
mod blame;
mod cases;
mod class;
#[cfg(target_os = "linux")]
mod confinement;
mod course;
mod crosscheck;
mod docs;
mod drafts;
mod export;
mod fix;
mod gradebook;
mod hand_in;
mod hostile;
mod machine;
mod marks;
mod pages;
mod released;
mod reports;
mod resident;
mod snapshots;
mod suite;
mod support;
mod systems;
mod truth;
mod verify;
