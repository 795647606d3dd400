# A scaled-out portal behind Caddy. docs/operation.md says what goes into .env.
name: thousand

x-portal: &portal
  extends: {file: compose.parts.yaml, service: portal}
  environment:
    DATABASE_URL: postgres://thousand:${POSTGRES_PASSWORD:?}@postgres/thousand
    REDIS_URL: redis://redis:6379/0
    THOUSAND_SECRET_KEY: ${THOUSAND_SECRET_KEY:?}
    THOUSAND_LOG_FORMAT: json
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}

x-web: &web
  <<: *portal
  extends: {file: compose.parts.yaml, service: web}

services:
  caddy:
    extends: {file: compose.parts.yaml, service: caddy}
    environment:
      UPSTREAMS: 127.0.0.1:8001 127.0.0.1:8002

  web1:
    <<: *web
    ports: ["127.0.0.1:8001:8000"]
  web2:
    <<: *web
    ports: ["127.0.0.1:8002:8000"]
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
  data:
  certificates:
