"""What packers share: an aircraft's parts, their solids and its planform."""
