"""The Flights page, and the pages that it leads to."""
