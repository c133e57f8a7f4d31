"""Tables, their types, queries, plots and transformers."""
