"""The blox machine: observe or bet (Navarro, 2014)."""
