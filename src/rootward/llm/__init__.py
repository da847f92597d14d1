"""The only code that talks to a language model. The model proposes, and code verifies."""
