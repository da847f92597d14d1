"""What every layer needs: errors, text, redaction, and the reading and writing of files."""
