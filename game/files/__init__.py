"""YAML into validated models, with located errors, and where files live."""
