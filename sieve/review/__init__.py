"""`sieve review`: a local web page for reading and correcting, whose only store is a ruleset."""
