"""The only code that knows Linux's, FRR's or a vendor's syntax: requests become commands, and output becomes facts."""
