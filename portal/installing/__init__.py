"""`thousand install` and `thousand upgrade`: a service behind Caddy. They run as root, and without Django."""
