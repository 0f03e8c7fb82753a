"""Model fits, figures and the report. Everything below this package needs the `analysis` extra."""
