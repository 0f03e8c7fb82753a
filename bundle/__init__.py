"""Builds the standalone executables. `build.spec` uses these modules."""
