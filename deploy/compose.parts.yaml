# What compose.yaml and compose.club.yaml share.
services:
  portal:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    init: true
    restart: unless-stopped
    # The backups are here, so every process must see the same folder.
    volumes: ["data:/data"]
    ulimits:
      nofile: 65536
    environment:
      THOUSAND_HOSTS: ${DOMAIN:?Put DOMAIN=cards.example.org in .env}
      THOUSAND_PROXY: "1"
      THOUSAND_BACKUPS: ${THOUSAND_BACKUPS:-1}
      THOUSAND_METRICS_TOKEN: ${THOUSAND_METRICS_TOKEN:-}
      THOUSAND_SMTP_URL: ${THOUSAND_SMTP_URL:-}
      THOUSAND_MAIL_FROM: ${THOUSAND_MAIL_FROM:-}

  web:
    extends: portal
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 10s
      start_period: 60s

  caddy:
    image: caddy:2
    restart: unless-stopped
    # Behind a published port, every visitor by IPv6 may seem to come from Docker's gateway, and share its limits.
    network_mode: host
    ulimits:
      nofile: 65536
    environment:
      DOMAIN: ${DOMAIN:?}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - ../portal/installing/files/site.caddy:/etc/caddy/site.caddy:ro
      - certificates:/data
