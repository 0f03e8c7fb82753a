"""The toddler gridworld (Navarro, 2014)."""
