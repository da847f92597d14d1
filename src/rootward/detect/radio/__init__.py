"""Radio KPIs: a session is cut into segments, and each gets the fault chain that its KPIs bear out."""
