"""Training the models that find private states."""
