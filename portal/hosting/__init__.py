"""The host's pages: the status, which `thousand doctor` prints too, the site's settings and backups."""
