# `cargo test` only compares. Pending files in expected/ come from `grade` alone, which never writes
# a wrong answer. To update the snapshots of messages, run `cargo insta test --review`.
behavior:
  update: "no"
