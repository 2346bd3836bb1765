"""Who says each quotation, and to whom."""
