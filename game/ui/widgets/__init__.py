"""Controls and small pictures. Each is a function that draws on a canvas."""
