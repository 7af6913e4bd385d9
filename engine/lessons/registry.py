"""The lessons and challenges that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Registry

CHALLENGES = Registry("lesson or challenge", Path(__file__).with_name("challenges"), "challenges")
