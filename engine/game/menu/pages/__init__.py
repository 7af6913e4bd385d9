"""The menu's pages. Each is made by a function, and `main.py` lists them."""
