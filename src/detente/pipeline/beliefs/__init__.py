"""Finding private states in files, and putting them where the user wants them."""
