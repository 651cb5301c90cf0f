"""A Wyoming server, so that a smart speaker can play through Home Assistant."""
