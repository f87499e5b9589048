"""The left panel: the data as a small spreadsheet, with each row's distances beside them."""
