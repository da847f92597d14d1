"""The made-up incidents that `rootward demo` diagnoses. Each is written to files, and read like any site's."""
