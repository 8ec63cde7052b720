"""From text to mentions and stances."""
