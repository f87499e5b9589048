"""Guided lessons: their format, their checks, and a student's progress. docs/teaching.md describes them."""
