"""What is read from every device, and the read-only transports that reach them."""
