"""What is particular to each maker's logs."""
