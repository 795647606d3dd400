"""The guided first deal. It needs no account and stores nothing: the page's address holds the way so far."""
