"""A measured flight from a CSV file: which column is what, in which unit and with which sign."""
