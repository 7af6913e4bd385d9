"""Reading the heights of a real place from a survey's or a web map's file."""
