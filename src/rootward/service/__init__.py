"""`rootward serve`: an HTTP API, a syslog listener and a dashboard.

`intake` and `parsing` turn what arrives into records, `store` groups them into incidents, `diagnosing` keeps each
diagnosis current, and `webhook` announces root causes. `auth` checks every request, and `server` starts it all.
"""
