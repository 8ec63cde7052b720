"""The formats of Politiquices, so that its users can bring their data and keep their queries."""
