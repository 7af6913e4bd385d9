"""How well `fit` does, on a real log and on logs whose truth is known."""
