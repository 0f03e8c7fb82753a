"""The Mushroom Game (Rich & Gureckis, 2014)."""
