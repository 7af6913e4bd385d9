"""The drawings beside the menu's pages for the controls."""
