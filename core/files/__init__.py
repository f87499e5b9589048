"""Reading data files, and writing documents and exports."""
