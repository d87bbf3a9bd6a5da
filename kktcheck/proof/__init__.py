"""The trusted core: facts, the rules that alone make them, and the procedures that those rules run."""
