"""The functions that `import kktcheck` offers, and their results."""
