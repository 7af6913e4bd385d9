"""Level of detail: a linear model that flies distant aircraft, and when it may."""
