"""The process that holds the model. Native code can abort, so nothing else loads it."""
