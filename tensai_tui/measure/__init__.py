"""Measuring the product as the user runs it: tool accuracy and speed."""
