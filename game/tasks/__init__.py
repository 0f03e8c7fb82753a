"""Rules and mathematics: no pygame, no files, no clock."""
