"""The menu's pages. Each is made by a function of the `Game`, and `main.py` lists them."""
