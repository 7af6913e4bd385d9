"""What makes sound. Each turns a frame's readings or events into voices."""
