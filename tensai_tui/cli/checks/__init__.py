"""What `tensai doctor` looks at."""
