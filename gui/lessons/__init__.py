"""The Lessons menu and the side panel in which a lesson runs."""
