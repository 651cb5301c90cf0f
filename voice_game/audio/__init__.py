"""Sound: devices, mixing, resampling, noise and echo removal, and effects."""
