"""Loads and checks knowledge packs, and says what a message means."""
