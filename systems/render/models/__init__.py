"""An aircraft's looks, worked out from its components."""
