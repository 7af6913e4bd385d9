"""Wings, tails and fins, as strips that feel each other."""
