"""The Model Context Protocol, for tools only. The official package needs Rust."""
