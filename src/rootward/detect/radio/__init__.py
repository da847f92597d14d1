"""The radio engine: from the KPIs of a session to a fault chain."""
