"""Tables that know their target."""
