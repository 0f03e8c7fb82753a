"""The journal, and the tables and exports derived from it."""
