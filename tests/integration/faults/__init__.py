"""The fault campaign: callers, what befalls their servers, and the reckoning afterwards."""
