"""Drivers for listening: the signal, the recognisers, and the listener that feeds them."""
