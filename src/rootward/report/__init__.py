"""The one builder of a Diagnosis, and its forms: terminal text, Markdown and HTML."""
