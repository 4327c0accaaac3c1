"""What was missed: calls, texts and notifications."""
