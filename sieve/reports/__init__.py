"""Reports for the terminal and the browser. What users wrote is always shown as text."""
