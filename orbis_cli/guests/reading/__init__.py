"""From a reply's bytes to what its writer asks for."""
