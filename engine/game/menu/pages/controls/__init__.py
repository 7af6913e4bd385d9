"""The pages for the controls. `overview.py` leads to the rest."""
