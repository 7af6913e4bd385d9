"""What a host and its clients say to each other, and the connection that carries it."""
