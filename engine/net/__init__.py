"""Flying together: a host whose simulation rules, and clients that predict their own aircraft."""
