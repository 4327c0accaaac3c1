"""The contenders of compare_speed.py."""
