"""The camera's views: where the eye is and what it looks at. Nothing here needs a display."""
