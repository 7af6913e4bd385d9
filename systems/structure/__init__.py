"""How strong each joint is, and what it carries."""
