"""Taking figures, tables and scripts out."""
