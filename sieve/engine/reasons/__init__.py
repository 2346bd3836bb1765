"""Why each link was made, worked out after the run and only for what is shown."""
