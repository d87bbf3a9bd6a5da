"""Values and derivatives of expressions, over any arithmetic."""
