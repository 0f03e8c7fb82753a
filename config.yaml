# Settings for this machine.
