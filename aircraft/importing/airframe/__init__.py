"""What the importers of whole aircraft share."""
