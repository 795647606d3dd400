"""What the portal's processes need in order to start: the web server, the workers and beat."""
