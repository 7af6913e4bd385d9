"""Building aircraft, with no display: the editing session, drafts, history and live figures."""
