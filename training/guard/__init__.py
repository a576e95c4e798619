"""Trains the learned part of the guard."""
