"""The fields that can be asked for by name."""

from pathlib import Path

from components.base.storage.folders import Registry

FIELDS = Registry("field", Path(__file__).with_name("fields"), "fields")
