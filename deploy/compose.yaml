# A scaled-out portal behind nginx. docs/operation.md says what goes into .env and tls/.
name: thousand

x-portal: &portal
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://thousand:${POSTGRES_PASSWORD:?}@postgres/thousand
    REDIS_URL: redis://redis:6379/0
    THOUSAND_SECRET_KEY: ${THOUSAND_SECRET_KEY:?}
    THOUSAND_HOSTS: ${THOUSAND_HOSTS:?}
    THOUSAND_PROXY: "1"
    THOUSAND_LOG_FORMAT: json
    THOUSAND_METRICS_TOKEN: ${THOUSAND_METRICS_TOKEN:-}
    THOUSAND_SMTP_URL: ${THOUSAND_SMTP_URL:-}
    THOUSAND_MAIL_FROM: ${THOUSAND_MAIL_FROM:-}
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-web: &web
  <<: *portal
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    start_period: 60s

services:
  nginx:
    image: nginx:stable
    restart: unless-stopped
    ports: ["80:80", "443:443"]
    volumes:
      - ./nginx.conf:/etc/nginx/conf.d/default.conf:ro
      - ./tls:/etc/nginx/tls:ro
    # nginx looks the web processes up only when it starts.
    depends_on:
      web1: {condition: service_healthy, restart: true}
      web2: {condition: service_healthy, restart: true}

  web1: *web
  web2: *web
  worker:
    <<: *portal
    command: [worker, --queue, default, --concurrency, "2"]
  bots:
    <<: *portal
    command: [worker, --queue, bots]
  reviews:
    <<: *portal
    command: [worker, --queue, reviews, --concurrency, "2"]
  beat:
    <<: *portal
    command: [beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: thousand
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, thousand]
      interval: 5s

  # Nothing of a game is kept here, so it needs no volume.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  postgres:
