"""Forum threads in XML, and the Rich ERE annotations that may come with them."""
