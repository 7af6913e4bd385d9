"""The search for the values that fly the stretches best."""
