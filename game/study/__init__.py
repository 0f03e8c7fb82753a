"""Timelines, conditions, bonuses and resumption."""
