"""Timers and alarms, in Android's Clock app."""
