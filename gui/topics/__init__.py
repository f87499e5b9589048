"""The middle panel: one tab for each topic, all on the same data."""
