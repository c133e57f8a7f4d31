"""The kinds of column that `AutoPreprocessor` knows: how each is recognized, and how it becomes numbers."""
