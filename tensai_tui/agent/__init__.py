"""One turn of a chat: the prompt, the rules, the step loop and its events."""
