"""Running a model: the Engine protocol, the local worker and a remote server."""
