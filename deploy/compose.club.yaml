# A club's portal in one container, behind Caddy. It needs only DOMAIN in .env.
name: thousand-club

services:
  portal:
    extends: {file: compose.parts.yaml, service: web}
    ports: ["127.0.0.1:8000:8000"]

  caddy:
    extends: {file: compose.parts.yaml, service: caddy}
    environment:
      UPSTREAMS: 127.0.0.1:8000

volumes:
  data:
  certificates:
