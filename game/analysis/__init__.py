"""Model fits, figures and the report. Needs the `analysis` extra."""
