"""What the hangar is drawn with. It is imported only when the hangar opens, as ImGui is large."""
