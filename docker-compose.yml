# `docker compose up` serves the game on port 8000. Settings come from the environment or from a
# .env file beside this one: see docs/hosting.md.
name: machiavelli

x-service: &service
  restart: unless-stopped
  logging:
    driver: local # rotates, so that logs never fill the disk

services:
  app:
    <<: *service
    build: .
    init: true
    ports:
      - "${APP_PORT:-8000}:8000"
    environment:
      MACHIAVELLI_DATABASE_URL: ${MACHIAVELLI_DATABASE_URL:-postgresql://machiavelli@db/machiavelli}
      PGPASSWORD: ${POSTGRES_PASSWORD:-machiavelli}
      # Caddy's address, which no other container is given.
      MACHIAVELLI_TRUSTED_PROXIES: ${MACHIAVELLI_TRUSTED_PROXIES:-${SUBNET:-10.213.77}.2}
      MACHIAVELLI_ADDRESS_HEADER:
      MACHIAVELLI_PUBLIC_URL:
      MACHIAVELLI_ROOT_PATH:
      MACHIAVELLI_ROOM_PASSWORD:
      MACHIAVELLI_RATE_LIMITS:
      MACHIAVELLI_KEEP_DAYS:
      MACHIAVELLI_IDLE_SECONDS:
      MACHIAVELLI_HELLO_SECONDS:
      MACHIAVELLI_MIND_SECONDS:
      MACHIAVELLI_RESIGN_SECONDS:
      MACHIAVELLI_BOT_PACE:
      MACHIAVELLI_WORKERS:
      MACHIAVELLI_LOG_LEVEL:
      MACHIAVELLI_METRICS:
      MACHIAVELLI_METRICS_TOKEN:
      MACHIAVELLI_PUSH:
      MACHIAVELLI_PUSH_ORIGINS:
      MACHIAVELLI_PUSH_CONTACT:
      MACHIAVELLI_BACKUP_DIR: ${MACHIAVELLI_BACKUP_DIR-/backups}
      MACHIAVELLI_BACKUP_HOURS:
      MACHIAVELLI_BACKUP_KEEP:
    volumes:
      - files:/data
      - backups:/backups
    networks: [front, back]
    depends_on:
      db:
        condition: service_healthy

  db:
    <<: *service
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: machiavelli
      # Only the app can reach this database: it has no published port and no route out.
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-machiavelli}
    volumes:
      - games:/var/lib/postgresql/data
    networks: [back]
    healthcheck:
      # Over TCP, which PostgreSQL opens only once its first set-up is done.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=machiavelli]
      interval: 5s
      retries: 24

  caddy:
    <<: *service
    profiles: [https]
    image: caddy:2-alpine
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    environment:
      DOMAIN: ${DOMAIN:-localhost}
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      front:
        ipv4_address: ${SUBNET:-10.213.77}.2
    depends_on: [app]

networks:
  front:
    ipam:
      config:
        - subnet: ${SUBNET:-10.213.77}.0/24
          gateway: ${SUBNET:-10.213.77}.1
          ip_range: ${SUBNET:-10.213.77}.128/25
  back:
    internal: true

volumes:
  games:
  files:
  backups:
  certificates:
