"""The bytes of a recording: its MCAP records, and what is packed into them."""
