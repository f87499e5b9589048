"""Data, statistics, sentences and files. Nothing here imports Qt."""
