"""The prize rules, a module each."""
