"""Trains the default resolver."""
