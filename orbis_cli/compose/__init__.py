"""From a short move to a full one."""
