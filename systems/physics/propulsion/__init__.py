"""Packs, motors, engines and rotors."""
