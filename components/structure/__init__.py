"""Parts, their masses and shapes, and the joints between them."""
