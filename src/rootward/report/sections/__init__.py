"""What each kind of input adds to a report: its records, its blind spots and what to collect next."""
