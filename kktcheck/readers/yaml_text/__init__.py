"""YAML is read as text with positions, so that no value is converted behind the user's back."""
