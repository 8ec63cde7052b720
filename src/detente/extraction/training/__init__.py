"""Fitting, calibrating and scoring the stance model."""
