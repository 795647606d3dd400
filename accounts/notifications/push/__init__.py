"""Web Push: the portal's key, browsers' subscriptions, and the sending."""
