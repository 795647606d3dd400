"""The daily: three deals that everybody plays alike. See docs/daily.md."""
